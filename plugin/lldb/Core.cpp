#include "lldb/Core.h"
#include "fastindex/support/Progress.h"
#include "lldb/check/SelfCheck.h"
#include "lldb/commands/Commands.h"
#include "lldb/host/hooks/HookTable.h"
#include "lldb/host/hooks/StringHooks.h"

using namespace llvm;

namespace fastindex::plugin {

static Settings readSettings(std::vector<std::string> &Warnings) {
  Settings Chosen;
  handleAllErrors(Chosen.readEnvironment(), [&](const ErrorInfoBase &Problem) {
    Warnings.push_back(Problem.message() + "; using the default");
  });
  append_range(Warnings, Settings::unknownVariables());
  return Chosen;
}

namespace {

struct Core {
  Core(lldb::SBDebugger &Debugger, const Layout &Assumed)
      : State{Owner, Assumed.Major} {
    Stopwatch Timer;
    seam::prepare(Assumed, bridge::hookTable());
    Error Problem = selfCheck(Debugger, Real, Switches);
    State.SelfCheckSeconds = Timer.seconds();
    if (!Problem) {
      seam::activate(Owner);
      bridge::watchStrings(Debugger, Switches);
      return;
    }
    seam::uninstall();
    State.Problem = "the self-check failed in LLDB " +
                    std::to_string(Assumed.Major) + ": " +
                    toString(std::move(Problem));
    Warnings.push_back(State.Problem + "; LLDB runs as stock");
  }

  std::vector<std::string> Warnings;
  Features Switches;
  bridge::LldbHost Real{Switches};
  Plugin Owner{Real.Lldb, Switches, readSettings(Warnings)};
  Activation State;
};

} // namespace

bool start(lldb::SBDebugger &Debugger, const Layout &Assumed,
           bool IsLastChance) {
  // Never destroyed: LLDB may call a hook while the process exits.
  static Core &Only = *new Core(Debugger, Assumed);
  if (!Only.State.Problem.empty() && !IsLastChance)
    return false;
  static std::once_flag Warned;
  std::call_once(Warned, [] {
    for (const std::string &Message : Only.Warnings)
      Only.Real.User.warn(Message);
  });
  if (!Only.Real.User.add(Debugger))
    return true;
  addCommands(Debugger, Only.State);
  // So that `status` can tell of modules that LLDB indexed before we came.
  if (Only.State.Problem.empty())
    bridge::findIndexes(Debugger, Only.Owner);
  return true;
}

} // namespace fastindex::plugin
