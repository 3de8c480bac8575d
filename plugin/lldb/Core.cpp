#include "lldb/Core.h"
#include "lldb/API/SBModule.h"
#include "lldb/API/SBTarget.h"
#include "lldb/API/SBValueList.h"
#include "lldb/Commands.h"
#include "lldb/ModuleIndex.h"
#include "lldb/SelfCheck.h"
#include "lldb/Session.h"

using namespace llvm;

namespace fastindex::plugin {

static void warn(const Twine &Message) {
  std::fprintf(stderr, "fastindex: %s\n", Message.str().c_str());
}

static Activation takeOver(lldb::SBDebugger &Debugger, const Layout &Assumed) {
  Settings Chosen;
  handleAllErrors(Chosen.readEnvironment(), [](const ErrorInfoBase &Problem) {
    warn(Problem.message() + "; using the default");
  });
  session::changeSettings(Chosen);

  Stopwatch Timer;
  Error Problem = seam::install(Assumed);
  if (!Problem)
    Problem = selfCheck(Debugger);
  if (!Problem)
    Problem = session::watchLldbSettings(Debugger);
  if (!Problem) {
    seam::activate();
    return {"", Timer.seconds()};
  }
  seam::uninstall();
  Activation Failed{"the self-check failed in LLDB " +
                        std::to_string(Assumed.Major) + ": " +
                        toString(std::move(Problem)),
                    Timer.seconds()};
  warn(Failed.Problem + "; LLDB runs as stock");
  return Failed;
}

/// So that `status` can tell of modules that LLDB indexed before we came.
static void noticeEarlierModules(lldb::SBDebugger &Debugger) {
  seam::Intercept Listener([](const Call &C) -> Word {
    if (C.Of != Class::ManualIndex && C.Of != Class::DebugNamesIndex)
      return C.forward();
    if (seam::layout().Slots[C.Slot] == Method::Destructor)
      return C.forward();
    StockIndex Real(C.Of, C.Args[0]);
    session::moduleFor(Real.symbolFile())->noticeStock(Real);
    return 0;
  });
  for (uint32_t T = 0; T < Debugger.GetNumTargets(); ++T) {
    lldb::SBTarget Target = Debugger.GetTargetAtIndex(T);
    for (uint32_t M = 0; M < Target.GetNumModules(); ++M)
      Target.GetModuleAtIndex(M).FindGlobalVariables(Target, "fastindex", 1);
  }
}

void start(lldb::SBDebugger &Debugger, const Layout &Assumed) {
  static const Activation *State = new Activation(takeOver(Debugger, Assumed));
  if (!session::addDebugger(Debugger.GetID()))
    return;
  addCommands(Debugger, *State);
  if (State->Problem.empty())
    noticeEarlierModules(Debugger);
}

} // namespace fastindex::plugin
