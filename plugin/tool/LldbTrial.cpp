#include "tool/LldbTrial.h"
#include "fastindex/support/Text.h"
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

Expected<std::string> quoteForLldb(StringRef Path) {
  if (Path.find_first_of("\r\n") != StringRef::npos)
    return createStringError("an LLDB command cannot hold the line break in '" +
                             printable(Path) + "'; rename it");
  if (Path.find_first_of(" \t\v\f'\"`\\") == StringRef::npos)
    return Path.str();
  std::string Text = "\"";
  for (char Each : Path) {
    if (Each == '"' || Each == '\\')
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
  Argv.insert(Argv.end(), {"-O", "fastindex status --json", "-O",
                           "fastindex status --check"});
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

Verdict tryPlugin(StringRef Lldb, const std::string &Load) {
  Expected<std::string> Output = ask(Lldb, Load);
  if (!Output)
    return {false, "cannot run it: " + toString(Output.takeError())};
  std::string Version = capture(*Output, "^lldb version ([0-9.]+)").str();
  // The plugin is active only once its self-check has passed in that LLDB.
  json::Object Status = statusIn(*Output);
  if (Status.getBoolean("active") != true)
    return {false, "does not work: " + whyInactive(*Output), Version};
  StringRef Lacking = capture(*Output, "error: (feature .+ is off.*)");
  return {true, Lacking.empty() ? "works" : ("works, but " + Lacking).str(),
          Version};
}

/// What LLDB prints when it opens \p Program.
static Expected<std::string> open(StringRef Lldb, const std::string &Load,
                                  StringRef Program) {
  // LLDB would look for a relative name on the PATH, and expand a tilde.
  SmallString<128> Path(Program);
  sys::fs::make_absolute(Path);
  Expected<std::string> Quoted = quoteForLldb(Path);
  if (!Quoted)
    return Quoted.takeError();
  if (!sys::fs::is_regular_file(Path))
    return createStringError(sys::fs::exists(Path) ? "it is not a file"
                                                   : "no such file");
  if (auto Start = MemoryBuffer::getFileSlice(Path, 2, 0);
      Start && (*Start)->getBuffer() == "#!")
    return createStringError(
        "it is a script, and was not run. Name the program that it starts, or, "
        "if that is an LLDB, put --lldb before it");
  return ask(Lldb, {Load, "target create --no-dependents " + *Quoted});
}

Verdict tryProgram(StringRef Lldb, const std::string &Load, StringRef Program) {
  Expected<std::string> Output = open(Lldb, Load, Program);
  if (!Output)
    return {false, toString(Output.takeError())};
  json::Object Status = statusIn(*Output);
  const json::Array *Modules = Status.getArray("modules");
  const json::Object *Module =
      Modules && !Modules->empty() ? Modules->front().getAsObject() : nullptr;
  if (!Module) {
    StringRef Said =
        Modules ? "it has no DWARF, and LLDB finds no debug file for it"
                : capture(*Output, "error:? (.+)");
    return {false, ("no debug information: " + Said).str()};
  }
  bool HasDwarf = Module->getBoolean("readable") == true;
  StringRef Source = HasDwarf ? Module->getString("source").value_or("")
                              : "no debug information";
  return {
      HasDwarf,
      (Source + " (" + Module->getString("reason").value_or("") + ")").str()};
}

} // namespace fastindex::tool
