// The first pass over a unit, and the only one that touches every DIE. It steps
// over them and keeps two short lists; no attribute is decoded.

#ifndef FASTINDEX_PLUGIN_INDEX_SCAN_DIEWALK_H
#define FASTINDEX_PLUGIN_INDEX_SCAN_DIEWALK_H

#include "fastindex/dwarf/UnitReader.h"
#include "fastindex/support/Progress.h"
#include "index/scan/ScanPlan.h"

namespace fastindex {

struct WalkedDie {
  /// In the unit.
  uint32_t Offset;
  /// Flags of `scope`, and above them the parent's number among the targets.
  uint32_t Scope;

  uint32_t parent() const { return Scope >> scope::FlagBits; }
};

class DieWalk {
public:
  /// Replaces the lists, and reuses their memory.
  llvm::Error run(const UnitReader &Reader, const ScanPlan &Plan,
                  Progress &Meter);

  /// The DIEs that may have rows.
  llvm::ArrayRef<WalkedDie> candidates() const { return Candidates; }
  /// The DIEs that are likely to be referred to, or are named scopes.
  llvm::ArrayRef<WalkedDie> targets() const { return Targets; }

  /// The number of the target at \p Offset in the unit.
  LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<uint32_t>
  findTarget(uint32_t Offset) const {
    // The entry is stale if no DIE of the granule was listed, so it is a hint.
    uint32_t After = Granules[Offset >> GranuleBits];
    for (uint32_t Stop = After - (1 << GranuleBits);
         After != Stop && --After < Targets.size();)
      if (LLVM_LIKELY(Targets[After].Offset == Offset))
        return After;
    return std::nullopt;
  }

private:
  static constexpr unsigned GranuleBits = 4;

  enum class WindowEnd : uint8_t { More, EndOfUnit, BadDie };

  WindowEnd walkWindow(Bytes Data, bool LittleEndian, const ScanPlan &Plan,
                       uint64_t Stop);
  bool classify(llvm::ArrayRef<WalkState> Dies, int32_t BaseDepth,
                const ScanPlan &Plan);

  /// A window's DIEs that have children, or may join one of the lists.
  llvm::SmallVector<WalkState, 0> Listed;
  llvm::SmallVector<WalkedDie, 0> Candidates, Targets;
  /// For each 16 bytes of the unit, how many targets begin in or before them.
  std::vector<uint32_t> Granules;
  /// The scope at each depth.
  llvm::SmallVector<uint32_t, 0> Scopes;
  int32_t Depth = 0;
  /// The first DIE whose children would lie deeper than the limit.
  std::optional<uint32_t> TooDeep;
  /// Offsets in the unit.
  uint64_t Root = 0, Position = 0;
};

} // namespace fastindex

#endif
