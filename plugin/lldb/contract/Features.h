#ifndef FASTINDEX_PLUGIN_LLDB_CONTRACT_FEATURES_H
#define FASTINDEX_PLUGIN_LLDB_CONTRACT_FEATURES_H

#include "support/FeatureTable.h"
#include <array>
#include <atomic>

namespace fastindex::plugin {

/// A feature is used once the self-check has proved all that it needs, unless
/// the user has turned it off. Thread-safe after the self-check.
class Features {
public:
  bool uses(Feature Which) const {
    return (Chosen & FeatureSet::bit(Which)) && trusts(Which);
  }
  bool trusts(Feature Which) const { return hasProved(rowOf(Which).Needs); }
  bool trustsAny(FeatureSet Some) const;
  bool hasProved(EnumSet<Proof> All) const { return !(All.Bits & ~Proved); }

  void choose(const Settings &New);
  /// Records the result of a probe.
  void settle(Proof Which, llvm::Error Problem);
  /// Why the first of \p All that is not proved is not; empty if all are.
  std::string whyUnproved(EnumSet<Proof> All) const;
  /// Empty if it is used.
  std::string whyOff(Feature Which) const;

private:
  std::atomic<uint64_t> Chosen = 0, Proved = 0;
  std::array<std::string, size_t(Proof::Count)> Problems;
};

} // namespace fastindex::plugin

#endif
