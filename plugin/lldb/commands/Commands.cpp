#include "lldb/commands/Commands.h"
#include "fastindex/cache/CacheFolder.h"
#include "fastindex/cache/CacheWrite.h"
#include "fastindex/support/Text.h"
#include "lldb/API/SBCommandInterpreter.h"
#include "lldb/API/SBCommandReturnObject.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

using Handler = Error (*)(const Invocation &);

class Subcommand : public lldb::SBCommandPluginInterface {
public:
  Subcommand(Handler Run, const Activation &State) : Run(Run), State(State) {}

  bool DoExecute(lldb::SBDebugger, char **Words,
                 lldb::SBCommandReturnObject &Result) override {
    std::vector<StringRef> Args;
    for (; Words && *Words; ++Words)
      Args.emplace_back(*Words);
    std::string Output;
    raw_string_ostream Out(Output);
    Error Problem = Run({State, Args, Out});
    if (!Output.empty())
      Result.Printf("%s", Output.c_str());
    if (Problem)
      Result.SetError(toString(std::move(Problem)).c_str());
    else
      Result.SetStatus(lldb::eReturnStatusSuccessFinishResult);
    return Result.Succeeded();
  }

private:
  Handler Run;
  const Activation &State;
};

Error runSet(const Invocation &Command) {
  Settings Chosen = *Command.State.Owner.settings();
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
  Command.State.Owner.changeSettings(Chosen);
  return Error::success();
}

Error runCache(const Invocation &Command) {
  if (Command.Args.size() != 1)
    return createStringError("usage: fastindex cache info|prune|clear");
  finishCacheWrites();
  Expected<std::string> Report =
      runCacheAction(Command.Args[0], *Command.State.Owner.settings());
  if (!Report)
    return Report.takeError();
  Command.Out << *Report;
  return Error::success();
}

} // namespace

void addCommands(lldb::SBDebugger &Debugger, const Activation &State) {
  lldb::SBCommand Root = Debugger.GetCommandInterpreter().AddMultiwordCommand(
      "fastindex", "Inspect and configure fastindex, which replaces LLDB's "
                   "manual DWARF index.");
  auto Add = [&](const char *Name, Handler Run, const char *Syntax,
                 const std::string &Help) {
    // LLDB owns the object. An empty repeat command makes Enter do nothing.
    Root.AddCommand(Name, new Subcommand(Run, State), Help.c_str(), Syntax, "");
  };
  Add("status", runStatus, "fastindex status [--json] [--check]",
      "Say for each module who answers its lookups, why, and how long indexing "
      "took. --json "
      "prints the same for scripts. --check fails if a module was left to "
      "stock LLDB for any "
      "reason but its own accelerator table.");
  Add("verify", runVerify, "fastindex verify [MODULE]",
      "Build LLDB's own index too, and print the rows that differ. MODULE is a "
      "path or a file "
      "name; the default is every module. This takes stock's time and memory, "
      "and adds them to "
      "'statistics dump'.");
  Add("set", runSet, "fastindex set [KEY VALUE]",
      "Change a setting for the modules that load from now on, or list the "
      "settings. Each also "
      "has an environment variable, such as FASTINDEX_CACHE_DIR. FASTINDEX=off "
      "disables the "
      "plugin.\n" +
          Settings::help());
  Add("cache", runCache, "fastindex cache info|prune|clear",
      "Show the cache folders (info), delete the least recently used indexes "
      "down to "
      "cache-max-size (prune), or delete them all (clear).");
}

} // namespace fastindex::plugin
