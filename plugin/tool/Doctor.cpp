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

constexpr unsigned TimeoutSeconds = 30;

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

static Expected<std::string> findPlugin() {
  SmallString<128> Path(sys::fs::getMainExecutable(nullptr, nullptr));
  sys::path::append(Path, "..", "..", "lib", "libfastindex.so");
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  if (!sys::fs::exists(Path))
    return createStringError("the plugin is missing: expected it at " + Path);
  return Path.str().str();
}

static std::string loadCommand(StringRef Plugin) {
  if (Plugin.find_first_of(" \t'\"`\\") == StringRef::npos)
    return "plugin load " + Plugin.str();
  std::string Command = "plugin load \"";
  for (char Each : Plugin) {
    if (StringRef("\"`\\").contains(Each))
      Command += '\\';
    Command += Each;
  }
  return Command + '"';
}

/// What \p Lldb prints when it loads the plugin and is asked about it.
static Expected<std::string> tryPlugin(StringRef Lldb, StringRef Load) {
  ErrorOr<std::string> Program = sys::findProgramByName(Lldb);
  if (!Program)
    return errorCodeToError(Program.getError());
  SmallString<128> Log;
  if (std::error_code Failed =
          sys::fs::createTemporaryFile("fastindex-doctor", "log", Log))
    return createStringError("cannot make a temporary file: " +
                             Failed.message());
  FileRemover Remover(Log);
  std::string Problem;
  if (sys::ExecuteAndWait(*Program,
                          {Lldb, "--no-lldbinit", "--batch", "-O", "version",
                           "-O", Load, "-O", "fastindex status --json"},
                          std::nullopt, {"", Log.str(), Log.str()},
                          TimeoutSeconds, 0, &Problem) < 0)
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

/// The plugin is active only once its self-check has passed in that LLDB.
static bool isActive(StringRef Output) {
  std::optional<json::Value> Status = expectedToOptional(
      json::parse(Output.slice(Output.find("\n{"), Output.rfind('}') + 1)));
  const json::Object *Fields = Status ? Status->getAsObject() : nullptr;
  return Fields && Fields->getBoolean("active") == true;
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

static bool examine(StringRef Lldb, StringRef Load) {
  outs() << printable(Lldb);
  Expected<std::string> Output = tryPlugin(Lldb, Load);
  if (!Output) {
    outs() << ": cannot run it: " << printable(toString(Output.takeError()))
           << '\n';
    return false;
  }
  if (StringRef Version = capture(*Output, "^lldb version ([0-9.]+)");
      !Version.empty())
    outs() << " (LLDB " << Version << ')';
  bool Works = isActive(*Output);
  outs() << ": "
         << (Works ? "works"
                   : "does not work: " + printable(whyInactive(*Output)))
         << '\n';
  return Works;
}

Expected<int> runDoctor(Arguments Args) {
  cl::list<std::string> Named(cl::Positional, cl::desc("[LLDB...]"),
                              cl::cat(flags()));
  if (Error E = start(Args, "Tries the plugin in these LLDBs, or in all that "
                            "it finds; exits with 1 if it works in none\n")
                    .takeError())
    return E;
  Expected<std::string> Plugin = findPlugin();
  if (!Plugin)
    return Plugin.takeError();
  std::string Load = loadCommand(*Plugin);

  std::vector<std::string> Debuggers(Named.begin(), Named.end());
  if (Debuggers.empty())
    Debuggers = findDebuggers();
  bool Works = false;
  for (const std::string &Lldb : Debuggers)
    Works |= examine(Lldb, Load);
  if (!Works) {
    outs() << (Debuggers.empty() ? "No LLDB was found."
                                 : "\nThe plugin works in none of these.")
           << " It supports LLDB " << Rules::OldestLldb << " to "
           << Rules::NewestLldb << ".\n";
    return 1;
  }
  outs() << "\nTo load the plugin in every session, add this line to "
            "~/.lldbinit:\n"
         << printable(Load) << '\n';
  return 0;
}

} // namespace fastindex::tool
