#include "lldb/host/Features.h"

using namespace llvm;

namespace fastindex::plugin {

void Features::choose(const Settings &Chosen) {
  uint32_t Now = Chosen.Strict
                     ? bit(Feature::FunctionFilter) | bit(Feature::SharedDwarf)
                     : 0;
  for (const FeatureSwitch &Each : FeatureSwitches)
    if (!(Chosen.*Each.IsOn))
      Now |= bit(Each.Which);
  Off = Now;
}

void Features::failOn(Feature Which, Error Problem) {
  if (!Problem || Failing.fetch_or(bit(Which)) & bit(Which))
    return consumeError(std::move(Problem));
  Problems[size_t(Which)] = toString(std::move(Problem));
  Failed |= bit(Which);
}

std::string Features::whyOff(Feature Which) const {
  if (!trusts(Which))
    return "its self-check failed: " + Problems[size_t(Which)];
  return uses(Which) ? "" : "turned off";
}

} // namespace fastindex::plugin
