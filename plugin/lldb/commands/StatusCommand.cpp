#include "fastindex/support/Text.h"
#include "lldb/commands/Report.h"

using namespace llvm;

namespace fastindex::plugin {

Error runStatus(const Invocation &Command) {
  for (StringRef Arg : Command.Args)
    if (Arg != "--json" && Arg != "--check" && Arg != "--all")
      return createStringError(
          "unknown argument '" + printable(Arg) +
          "'; usage: fastindex status [--json] [--check] [--all]");
  Report All(Command.State);
  if (is_contained(Command.Args, "--json"))
    printJson(Command.Out, All);
  else
    printText(Command.Out, All, !is_contained(Command.Args, "--all"));
  if (!is_contained(Command.Args, "--check"))
    return Error::success();

  if (!Command.State.Problem.empty())
    return createStringError("fastindex is inactive: " + Command.State.Problem);
  Error Problems = Error::success();
  const Features &Switches = Command.State.Owner.features();
  for (const FeatureRow &Each : FeatureTable)
    if (!Switches.trusts(Each.Which))
      Problems =
          joinErrors(std::move(Problems),
                     createStringError("feature " + Each.Name + " is off: " +
                                       printable(Switches.whyOff(Each.Which))));
  for (const ModuleReport &Module : All.Modules)
    if (Module.Status.Answerer == Source::Stock && !Module.Status.HasOwnTable)
      Problems = joinErrors(std::move(Problems),
                            createStringError(printable(
                                Module.Path + " was left to stock LLDB: " +
                                Module.Status.Reason)));
  return Problems;
}

} // namespace fastindex::plugin
