#include "lldb/Core.h"
#include "fastindex/support/Progress.h"
#include "lldb/check/SelfCheck.h"
#include "lldb/commands/Commands.h"
#include "lldb/host/Seam.h"

using namespace llvm;

namespace fastindex::plugin {

static Settings readSettings(Host &Lldb) {
  Settings Chosen;
  handleAllErrors(Chosen.readEnvironment(), [&](const ErrorInfoBase &Problem) {
    Lldb.warn(Problem.message() + "; using the default");
  });
  for (const std::string &Message : Settings::unknownVariables())
    Lldb.warn(Message);
  return Chosen;
}

namespace {

struct Core {
  Core(lldb::SBDebugger &Debugger, const Layout &Assumed)
      : State{Owner, Assumed.Major} {
    Stopwatch Timer;
    Error Problem = seam::install(Assumed);
    if (!Problem)
      Problem = selfCheck(Debugger, Lldb, Owner.features());
    State.SelfCheckSeconds = Timer.seconds();
    if (!Problem) {
      seam::activate(Owner);
      return;
    }
    seam::uninstall();
    State.Problem = "the self-check failed in LLDB " +
                    std::to_string(Assumed.Major) + ": " +
                    toString(std::move(Problem));
    Lldb.warn(State.Problem + "; LLDB runs as stock");
  }

  LldbHost Lldb;
  Plugin Owner{Lldb, readSettings(Lldb)};
  Activation State;
};

} // namespace

void start(lldb::SBDebugger &Debugger, const Layout &Assumed) {
  // Never destroyed: LLDB may call a hook while the process exits.
  static Core &Only = *new Core(Debugger, Assumed);
  if (!Only.Lldb.addDebugger(Debugger))
    return;
  addCommands(Debugger, Only.State);
  // So that `status` can tell of modules that LLDB indexed before we came.
  if (Only.State.Problem.empty())
    LldbHost::findIndexes(Debugger, Only.Owner);
}

} // namespace fastindex::plugin
