// `fastindex doctor`: tries the plugin in each LLDB on this machine, and says
// how to load it there.

#include "fastindex/support/Text.h"
#include "tool/LldbFinder.h"
#include "tool/LldbTrial.h"
#include "tool/Tool.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;

namespace fastindex::tool {

/// The plugin that `~/.lldbinit` loads; empty if it loads none.
static std::string pluginInInitFile() {
  SmallString<128> Path;
  sys::fs::expand_tilde("~/.lldbinit", Path);
  auto Text = MemoryBuffer::getFile(Path);
  SmallVector<StringRef> Groups;
  if (!Text ||
      !Regex("^[ \t]*plugin[ \t]+load[ \t]+[\"']?(.*libfastindex\\.so)",
             Regex::Newline)
           .match((*Text)->getBuffer(), &Groups))
    return "";
  sys::fs::expand_tilde(Groups[1], Path);
  return std::string(Path);
}

static void printInitFileAdvice(StringRef Plugin, StringRef Load) {
  std::string Loaded = pluginInInitFile();
  if (sys::fs::equivalent(Loaded, Plugin))
    outs() << "\n~/.lldbinit loads it in every session.\n";
  else if (!Loaded.empty())
    outs() << "\n~/.lldbinit loads another copy, " << printable(Loaded)
           << ". For this one, change that line to:\n"
           << printable(Load) << '\n';
  else
    outs() << "\nTo load the plugin in every session, add this line to "
              "~/.lldbinit:\n"
           << printable(Load) << '\n';
}

static void printAdvice(const std::set<Setup> &Needed, StringRef Plugin,
                        StringRef Load) {
  std::string Quoted =
      printable(formatv("{0}", json::Value(jsonText(Load))).str());
  // CodeLLDB does not read ~/.lldbinit.
  if (Needed.contains(Setup::CodeLldbSettings))
    outs() << "\nFor CodeLLDB, add this to the editor's settings.json:\n"
              "\"lldb.launch.initCommands\": ["
           << Quoted << "]\n";
  if (Needed.contains(Setup::Zed))
    outs() << "\nFor Zed, add this to each entry of .zed/debug.json:\n"
              "\"initCommands\": ["
           << Quoted << "]\n";
  if (Needed.contains(Setup::Neovim))
    outs() << "\nFor Neovim, add this to each entry of dap.configurations:\n"
              "initCommands = { "
           << Quoted << " },\n";
  if (Needed.contains(Setup::InitFile) || Needed.contains(Setup::Adapter))
    printInitFileAdvice(Plugin, Load);
  if (Needed.contains(Setup::Adapter))
    outs() << "\nIn an editor's launch configuration:\n\"initCommands\": ["
           << Quoted << "]\n";
}

static bool examine(const FoundLldb &Lldb, const std::string &Load) {
  Verdict Result = tryPlugin(Lldb.Name, Load);
  outs() << printable(Lldb.Name);
  if (!Result.Version.empty())
    outs() << " (LLDB " << Result.Version << ')';
  if (!Lldb.Origin.empty())
    outs() << ", of " << Lldb.Origin;
  outs() << ": " << printable(Result.Text) << '\n';
  return Result.IsGood;
}

Expected<int> runDoctor(Arguments Args) {
  cl::list<std::string> Named(
      cl::Positional, cl::desc("[LLDB...] [PROGRAM...]"), cl::cat(flags()));
  cl::list<std::string> Launchers(
      "lldb", cl::value_desc("file"), cl::cat(flags()),
      cl::desc("Run this as an LLDB, whatever its name"));
  if (Error E =
          start(Args,
                "Tries the plugin in these LLDBs, or in all that it finds, and "
                "opens these programs in them. Exits with 1 if it works in "
                "none, or a program has no debug information\n")
              .takeError())
    return E;
  Expected<std::string> Plugin =
      findInstalled("the plugin", "lib/libfastindex.so");
  if (!Plugin)
    return Plugin.takeError();
  Expected<std::string> Quoted = quoteForLldb(*Plugin);
  if (!Quoted)
    return Quoted.takeError();
  std::string Load = "plugin load " + *Quoted;

  std::vector<FoundLldb> Debuggers;
  std::vector<std::string> Programs;
  for (const std::string &Each : Named)
    if (std::optional<FoundLldb> Lldb = asLldb(Each))
      Debuggers.push_back(std::move(*Lldb));
    else
      Programs.push_back(Each);
  append_range(Debuggers, map_range(Launchers, describeLldb));
  if (Debuggers.empty())
    Debuggers = findLldbs();

  std::set<Setup> Needed;
  bool AreReadable = true;
  for (const FoundLldb &Lldb : Debuggers) {
    if (!examine(Lldb, Load))
      continue;
    Needed.insert(Lldb.How);
    for (const std::string &Program : Programs) {
      Verdict Result = tryProgram(Lldb.Name, Load, Program);
      outs() << "  " << printable(Program) << ": " << printable(Result.Text)
             << '\n';
      AreReadable &= Result.IsGood;
    }
  }
  if (Needed.empty()) {
    outs() << (Debuggers.empty() ? "No LLDB was found."
                                 : "\nThe plugin works in none of these.")
           << " It supports LLDB " << Rules::OldestLldb << " to "
           << Rules::NewestLldb << ".\n";
    return 1;
  }
  printAdvice(Needed, *Plugin, Load);
  return AreReadable ? 0 : 1;
}

} // namespace fastindex::tool
