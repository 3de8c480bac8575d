// The second pass over a unit: finds the name and the linkage name of a DIE.
// An inlined function's instances share one origin, which is resolved once.

#ifndef FASTINDEX_PLUGIN_INDEX_SCAN_DIENAMES_H
#define FASTINDEX_PLUGIN_INDEX_SCAN_DIENAMES_H

#include "index/scan/DieWalk.h"
#include "index/scan/OriginChain.h"
#include "llvm/ADT/DenseMap.h"

namespace fastindex {

/// An index into the unit's list of strings, or one of two other states.
enum class StringSlot : uint32_t {
  Absent,
  /// The attribute holds no string, and still overrides an earlier one.
  Null,
  First,
};

constexpr bool isText(StringSlot Slot) { return Slot >= StringSlot::First; }
constexpr size_t indexOf(StringSlot Slot) {
  return size_t(Slot) - size_t(StringSlot::First);
}

/// All zero until it is resolved.
struct DieFacts {
  StringSlot Name, Linkage;
  uint8_t Traits;
  /// How many other DIEs they are merged from.
  uint16_t NumOrigins;
};

/// A DIE that has rows.
struct NamedDie {
  uint32_t Offset;
  StringSlot Name, Linkage;
  /// For a type: its parent's name, Null at the top level, Absent if unsure.
  StringSlot Parent;
  DieRole Role;
  uint8_t Traits;
};

class DieNames {
public:
  /// Replaces the lists, and reuses their memory.
  llvm::Error run(ScannedFile &File, const UnitReader &Reader,
                  const ScanPlan &Plan, const DieWalk &Walk);

  llvm::ArrayRef<NamedDie> dies() const { return Dies; }
  llvm::ArrayRef<const char *> strings() const { return Strings; }

private:
  struct OwnAttributes {
    const ReadPlan *Plan;
    DieFacts Facts = {};
    DieAddress Origin;
    bool IsDeclaration = false;
  };

  OwnAttributes readOwn(WalkedDie Die);
  void readRare(Cursor &In, const ReadStep &Step, uint64_t Die,
                OwnAttributes &Own);
  DieFacts resolve(WalkedDie Die, const OwnAttributes &Own, unsigned Depth);
  DieFacts resolveTarget(uint32_t Number, unsigned Depth);
  DieFacts factsOfTarget(uint32_t Number, unsigned Depth) {
    return TargetFacts[Number].Traits ? TargetFacts[Number]
                                      : resolveTarget(Number, Depth);
  }
  DieFacts factsOfAny(DieAddress Die);
  StringSlot parentOf(WalkedDie Die, const ReadPlan &Plan);
  StringSlot slotOf(std::optional<const char *> Text);
  /// Keeps the first failure, so that the hot path returns plain values.
  template <class T> T orFail(llvm::Expected<T> Value);

  ScannedFile *File = nullptr;
  const UnitReader *Reader = nullptr;
  const ScanPlan *Plan = nullptr;
  const DieWalk *Walk = nullptr;

  llvm::SmallVector<NamedDie, 0> Dies;
  llvm::SmallVector<const char *, 0> Strings;
  llvm::SmallVector<DieFacts, 0> TargetFacts;
  llvm::DenseMap<std::pair<const Unit *, uint64_t>, DieFacts> OtherFacts;
  std::optional<llvm::Error> Failure;
};

} // namespace fastindex

#endif
