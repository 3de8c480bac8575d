#include "lldb/contract/Features.h"

using namespace llvm;

namespace fastindex::plugin {

bool Features::trustsAny(FeatureSet Some) const {
  return any_of(FeatureTable, [&](const FeatureRow &Row) {
    return Some.has(Row.Which) && trusts(Row.Which);
  });
}

void Features::choose(const Settings &New) {
  uint64_t Now = 0;
  for (const FeatureRow &Row : FeatureTable)
    if (isChosen(Row.Which, New))
      Now |= FeatureSet::bit(Row.Which);
  Chosen = Now;
}

void Features::settle(Proof Which, Error Problem) {
  uint64_t Bit = EnumSet<Proof>::bit(Which);
  if (!Problem) {
    Proved |= Bit;
    return;
  }
  Problems[size_t(Which)] = toString(std::move(Problem));
  Proved &= ~Bit;
}

std::string Features::whyUnproved(EnumSet<Proof> All) const {
  for (auto [Number, Problem] : enumerate(Problems))
    if (All.has(Proof(Number)) && !hasProved({Proof(Number)}))
      return Problem.empty() ? "it has not run" : Problem;
  return "";
}

std::string Features::whyOff(Feature Which) const {
  if (!trusts(Which))
    return "its self-check failed: " + whyUnproved(rowOf(Which).Needs);
  return uses(Which) ? "" : "turned off";
}

} // namespace fastindex::plugin
