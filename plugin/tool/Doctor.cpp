// `fastindex doctor`: tries the plugin in each LLDB on this machine.

#include "fastindex/support/Text.h"
#include "tool/Tool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace fastindex::tool {

constexpr unsigned TimeoutSeconds = 120;

/// The entries of \p Folder whose names match, sorted.
static std::vector<std::string> entries(StringRef Folder, StringRef Pattern) {
  std::vector<std::string> Found;
  Regex Wanted(Pattern);
  std::error_code Failed;
  for (sys::fs::directory_iterator Entry(Folder, Failed), End;
       !Failed && Entry != End; Entry.increment(Failed))
    if (Wanted.match(sys::path::filename(Entry->path())))
      Found.push_back(Entry->path());
  sort(Found);
  return Found;
}

/// Those on the PATH, then those where Debian puts them; each file once.
static std::vector<std::string> findDebuggers() {
  std::vector<std::string> Found;
  std::string Path = sys::Process::GetEnv("PATH").value_or("");
  for (StringRef Folder : split(Path, ':'))
    if (sys::path::is_absolute(Folder))
      append_range(Found, entries(Folder, "^lldb(-[0-9.]+)?$"));
  for (const std::string &Prefix : entries("/usr/lib", "^llvm-[0-9]+$"))
    Found.push_back(Prefix + "/bin/lldb");

  StringSet<> Seen;
  erase_if(Found, [&](const std::string &Lldb) {
    SmallString<128> Real;
    return !sys::fs::can_execute(Lldb) || sys::fs::real_path(Lldb, Real) ||
           !Seen.insert(Real).second;
  });
  return Found;
}

static std::string quoteForLldb(StringRef Path) {
  if (Path.find_first_of(" \t'\"`\\") == StringRef::npos)
    return Path.str();
  std::string Text = "\"";
  for (char Each : Path) {
    if (StringRef("\"`\\").contains(Each))
      Text += '\\';
    Text += Each;
  }
  return Text + '"';
}

/// An adapter takes no commands, but shares its library with the `lldb` beside
/// it.
static ErrorOr<std::string> findCommandLine(StringRef Lldb) {
  ErrorOr<std::string> Program = sys::findProgramByName(Lldb);
  SmallString<128> Real;
  if (!Program || sys::fs::real_path(*Program, Real) ||
      !Regex("^lldb-(dap|vscode)").match(sys::path::filename(Real)))
    return Program;
  return (sys::path::parent_path(Real) + "/lldb").str();
}

/// What \p Lldb prints for these commands, and then for our status.
static Expected<std::string> ask(StringRef Lldb,
                                 ArrayRef<std::string> Commands) {
  ErrorOr<std::string> Program = findCommandLine(Lldb);
  if (!Program)
    return errorCodeToError(Program.getError());
  SmallString<128> Log;
  if (std::error_code Failed =
          sys::fs::createTemporaryFile("fastindex-doctor", "log", Log))
    return createStringError("cannot make a temporary file: " +
                             Failed.message());
  FileRemover Remover(Log);
  std::vector<StringRef> Argv = {*Program, "--no-lldbinit", "--batch", "-O",
                                 "version"};
  for (const std::string &Command : Commands)
    Argv.insert(Argv.end(), {"-O", Command});
  Argv.insert(Argv.end(), {"-O", "fastindex status --json"});
  std::string Problem;
  if (sys::ExecuteAndWait(*Program, Argv, std::nullopt,
                          {"", Log.str(), Log.str()}, TimeoutSeconds, 0,
                          &Problem) < 0)
    return createStringError(Problem);
  auto Output = MemoryBuffer::getFile(Log);
  if (!Output)
    return createFileError(Log, Output.getError());
  return (*Output)->getBuffer().str();
}

/// The group of the first line of \p Output that matches.
static StringRef capture(StringRef Output, StringRef Pattern) {
  SmallVector<StringRef> Groups;
  return Regex(Pattern, Regex::Newline).match(Output, &Groups) ? Groups[1] : "";
}

/// Empty if there is none.
static json::Object statusIn(StringRef Output) {
  std::optional<json::Value> Status = expectedToOptional(
      json::parse(Output.slice(Output.find("\n{"), Output.rfind("\n}") + 2)));
  return Status && Status->getAsObject() ? *Status->getAsObject()
                                         : json::Object();
}

static std::string whyInactive(StringRef Output) {
  if (StringRef Said = capture(Output, "^fastindex: (.+)"); !Said.empty())
    return Said.str();
  if (std::optional<std::string> Switch = sys::Process::GetEnv("FASTINDEX");
      Switch && Output.contains("'fastindex' is not a valid command"))
    return "the environment has FASTINDEX=" + *Switch;
  if (StringRef Said = capture(Output, "error:? (.+)"); !Said.empty())
    return Said.str();
  return "it gave no status";
}

static bool examine(StringRef Lldb, const std::string &Load) {
  outs() << printable(Lldb);
  Expected<std::string> Output = ask(Lldb, Load);
  if (!Output) {
    outs() << ": cannot run it: " << printable(toString(Output.takeError()))
           << '\n';
    return false;
  }
  if (StringRef Version = capture(*Output, "^lldb version ([0-9.]+)");
      !Version.empty())
    outs() << " (LLDB " << Version << ')';
  // The plugin is active only once its self-check has passed in that LLDB.
  bool Works = statusIn(*Output).getBoolean("active") == true;
  outs() << ": "
         << (Works ? "works"
                   : "does not work: " + printable(whyInactive(*Output)))
         << '\n';
  return Works;
}

/// Whether \p Lldb, with the plugin, has debug information for \p Program.
static bool examineProgram(StringRef Lldb, const std::string &Load,
                           StringRef Program) {
  outs() << "  " << printable(Program) << ": ";
  Expected<std::string> Output =
      ask(Lldb,
          {Load, "target create --no-dependents -- " + quoteForLldb(Program)});
  if (!Output) {
    outs() << printable(toString(Output.takeError())) << '\n';
    return false;
  }
  json::Object Status = statusIn(*Output);
  const json::Array *Modules = Status.getArray("modules");
  const json::Object *Module =
      Modules && !Modules->empty() ? Modules->front().getAsObject() : nullptr;
  if (!Module) {
    StringRef Said =
        Modules ? "it has no DWARF, and LLDB finds no debug file for it"
                : capture(*Output, "error:? (.+)");
    outs() << "no debug information: " << printable(Said) << '\n';
    return false;
  }
  bool HasDwarf = Module->getBoolean("readable") == true;
  outs() << (HasDwarf ? Module->getString("source").value_or("")
                      : "no debug information")
         << " (" << printable(Module->getString("reason").value_or(""))
         << ")\n";
  return HasDwarf;
}

/// A file to debug, and not to debug with.
static bool isProgram(StringRef Path) {
  std::optional<Binary> File = expectedToOptional(Binary::open(Path));
  return File && !sys::path::filename(Path).contains("lldb") &&
         !toStringRef(File->section(".dynstr")).contains("liblldb");
}

/// The plugin that `~/.lldbinit` loads; empty if it loads none.
static std::string pluginInInitFile() {
  SmallString<128> Path;
  sys::fs::expand_tilde("~/.lldbinit", Path);
  auto Text = MemoryBuffer::getFile(Path);
  sys::fs::expand_tilde(
      Text ? capture((*Text)->getBuffer(),
                     "^[ \t]*plugin[ \t]+load[ \t]+[\"']?(.*libfastindex\\.so)")
           : "",
      Path);
  return std::string(Path);
}

static void printAdvice(StringRef Plugin, StringRef Load, bool ForEditor) {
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
  if (ForEditor)
    outs() << "\nIn an editor's launch configuration:\n\"initCommands\": "
           << json::Array{jsonText(Load)} << '\n';
}

Expected<int> runDoctor(Arguments Args) {
  cl::list<std::string> Named(
      cl::Positional, cl::desc("[LLDB...] [PROGRAM...]"), cl::cat(flags()));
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
  std::string Load = "plugin load " + quoteForLldb(*Plugin);

  std::vector<std::string> Debuggers, Programs;
  for (const std::string &Each : Named)
    (isProgram(Each) ? Programs : Debuggers).push_back(Each);
  if (Debuggers.empty())
    Debuggers = findDebuggers();
  bool Works = false, AreReadable = true;
  for (const std::string &Lldb : Debuggers) {
    if (!examine(Lldb, Load))
      continue;
    Works = true;
    for (const std::string &Program : Programs)
      AreReadable &= examineProgram(Lldb, Load, Program);
  }
  if (!Works) {
    outs() << (Debuggers.empty() ? "No LLDB was found."
                                 : "\nThe plugin works in none of these.")
           << " It supports LLDB " << Rules::OldestLldb << " to "
           << Rules::NewestLldb << ".\n";
    return 1;
  }
  printAdvice(*Plugin, Load, any_of(Debuggers, [](StringRef Lldb) {
    return Lldb.contains("lldb-dap");
  }));
  return AreReadable ? 0 : 1;
}

} // namespace fastindex::tool
