#include "lldb/commands/Commands.h"
#include "fastindex/cache/CacheFolder.h"
#include "fastindex/cache/CacheWrite.h"
#include "fastindex/support/Text.h"
#include "lldb/API/SBCommandInterpreter.h"
#include "lldb/API/SBCommandReturnObject.h"
#include "lldb/host/access/Debugger.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

using Handler = Error (*)(const Invocation &);

class Subcommand : public lldb::SBCommandPluginInterface {
public:
  Subcommand(Handler Run, const Activation &State, std::string Usage)
      : Run(Run), State(State), Usage(std::move(Usage)) {}

  bool DoExecute(lldb::SBDebugger, char **Words,
                 lldb::SBCommandReturnObject &Result) override {
    std::vector<StringRef> Args;
    for (; Words && *Words; ++Words)
      Args.emplace_back(*Words);
    std::string Output;
    raw_string_ostream Out(Output);
    bool WantsHelp = is_contained(Args, "--help") || is_contained(Args, "-h");
    if (WantsHelp)
      Out << Usage;
    Error Problem = WantsHelp ? Error::success() : Run({State, Args, Out});
    if (!Output.empty())
      Result.Printf("%s", Output.c_str());
    std::vector<std::string> Lines;
    handleAllErrors(std::move(Problem), [&](const ErrorInfoBase &Each) {
      Lines.push_back(printable(Each.message()));
    });
    if (!Lines.empty())
      Result.SetError(join(Lines, "\n").c_str());
    else
      Result.SetStatus(lldb::eReturnStatusSuccessFinishResult);
    return Result.Succeeded();
  }

private:
  Handler Run;
  const Activation &State;
  std::string Usage;
};

Error runSet(const Invocation &Command) {
  Settings Chosen = *Command.State.Owner.context().settings();
  if (Command.Args.empty()) {
    Command.Out << Chosen.describe();
    return Error::success();
  }
  // People also type `threads=4`, `threads = 4` and `cache-max-size 2 GB`.
  std::string Line = join(Command.Args, " ");
  StringRef Key =
      StringRef(Line).take_until([](char C) { return C == ' ' || C == '='; });
  StringRef Value = StringRef(Line).drop_front(Key.size()).ltrim();
  Value.consume_front("=");
  if (Error E = Chosen.set(Key, Value))
    return E;
  Command.State.Owner.context().changeSettings(Chosen);
  return Error::success();
}

Error runCache(const Invocation &Command) {
  if (Command.Args.size() != 1)
    return createStringError("usage: fastindex cache info|prune|clear");
  finishCacheWrites();
  Expected<std::string> Report = runCacheAction(
      Command.Args[0], *Command.State.Owner.context().settings());
  if (!Report)
    return Report.takeError();
  Command.Out << *Report;
  return Error::success();
}

} // namespace

void addCommands(lldb::SBDebugger &Debugger, const Activation &State) {
  std::vector<access::Subcommand> Parts;
  auto Add = [&](const char *Name, Handler Run, const char *Syntax,
                 const char *Help) {
    std::string Usage =
        (Twine("usage: ") + Syntax + "\n\n" + StringRef(Help).rtrim() + "\n")
            .str();
    Parts.push_back({Name, Help, Syntax, new Subcommand(Run, State, Usage)});
  };
  Add("status", runStatus, "fastindex status [--json] [--check] [--all]",
      "Say for each module who answers its lookups, why, and how long that "
      "took. Many small modules that fared alike get one line, unless --all is "
      "given. --json prints the same for scripts. --check fails if a "
      "self-check "
      "has failed, if LLDB reads none of a module's DWARF, or if a module was "
      "left to stock LLDB for any reason but its own accelerator table.");
  Add("verify", runVerify, "fastindex verify [MODULE]",
      "Have LLDB make its own index, symbols and tables too, and print what "
      "differs. MODULE is a path or a file name; the default is every module. "
      "This takes stock's time and memory, and adds them to 'statistics "
      "dump'.");
  std::string SetHelp =
      "Change a setting at once, or list the settings. What has been made "
      "stays as it is. Each also has an environment variable, such as "
      "FASTINDEX_CACHE_DIR. FASTINDEX=off disables the plugin.\n" +
      Settings::help();
  Add("set", runSet, "fastindex set [KEY VALUE]", SetHelp.c_str());
  Add("cache", runCache, "fastindex cache info|prune|clear",
      "Show the cache folders (info), delete the least recently used files "
      "down to cache-max-size (prune), or delete them all (clear).");
  access::addCommands(Debugger, "fastindex",
                      "Inspect and configure fastindex, which makes LLDB's "
                      "DWARF index and symbol tables.",
                      Parts);
}

} // namespace fastindex::plugin
