#include "lldb/Core.h"
#include "fastindex/support/Progress.h"
#include "lldb/check/SelfCheck.h"
#include "lldb/commands/Commands.h"
#include "lldb/host/bridge/HookTable.h"

using namespace llvm;

namespace fastindex::plugin {

static Settings readSettings(Debuggers &User) {
  Settings Chosen;
  handleAllErrors(Chosen.readEnvironment(), [&](const ErrorInfoBase &Problem) {
    User.warn(Problem.message() + "; using the default");
  });
  for (const std::string &Message : Settings::unknownVariables())
    User.warn(Message);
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
      return;
    }
    seam::uninstall();
    State.Problem = "the self-check failed in LLDB " +
                    std::to_string(Assumed.Major) + ": " +
                    toString(std::move(Problem));
    Real.User.warn(State.Problem + "; LLDB runs as stock");
  }

  Features Switches;
  bridge::LldbHost Real{Switches};
  Plugin Owner{Real.Lldb, Switches, readSettings(Real.User)};
  Activation State;
};

} // namespace

void start(lldb::SBDebugger &Debugger, const Layout &Assumed) {
  // Never destroyed: LLDB may call a hook while the process exits.
  static Core &Only = *new Core(Debugger, Assumed);
  if (!Only.Real.User.add(Debugger))
    return;
  addCommands(Debugger, Only.State);
  // So that `status` can tell of modules that LLDB indexed before we came.
  if (Only.State.Problem.empty())
    bridge::findIndexes(Debugger, Only.Owner);
}

} // namespace fastindex::plugin
