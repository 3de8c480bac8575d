#ifndef FASTINDEX_PLUGIN_INDEX_SCAN_UNITSCANNER_H
#define FASTINDEX_PLUGIN_INDEX_SCAN_UNITSCANNER_H

#include "index/Chunk.h"
#include "index/scan/DieNames.h"

namespace fastindex {

/// Where a unit stands in its module.
struct Placement {
  std::optional<uint32_t> File;
  uint32_t Skeleton = Row::NoSkeleton;
  /// LLDB takes the skeleton's language for a split unit, even if it has none.
  std::optional<uint64_t> Language;
};

/// One worker's share of a build. It takes no lock.
class UnitScanner {
public:
  UnitScanner(uint32_t HashMask, Progress &Meter);

  /// Valid until the next call.
  llvm::Expected<UnitReader> open(ScannedFile &File, const Unit &U);
  /// Adds the rows of the unit that is open to the current chunk.
  llvm::Error scan(ScannedFile &File, const UnitReader &Reader,
                   Placement Where);
  /// Ends the chunk.
  llvm::Error flush();

  /// Frees what only scanning needs, so that the shards can reuse the pages.
  void seal();
  /// Frees the chunks' lists of strings, once they are sorted.
  void dropStrings() { StringMemory = {}; }

  bool sawRust() const { return SawRust; }
  NameTable &names() { return Names; }
  llvm::MutableArrayRef<Chunk> chunks() { return Chunks; }

private:
  llvm::Error addStrings();
  llvm::Error addRows(uint32_t FirstString, bool IsObjC);
  llvm::Expected<bool> addObjCRows(const NamedDie &Die);
  bool hasOtherLinkageName(const NamedDie &Die) const;

  Progress &Meter;
  bool SawRust = false;
  ScanPlan Scratch;
  const ScanPlan *Plan = nullptr;
  DieWalk Walk;
  DieNames Resolver;
  /// The unit's strings that go by their text, and their handles.
  llvm::SmallVector<const char *, 0> ToCopy;
  llvm::SmallVector<uint32_t, 0> Handles;
  NameTable Names;

  /// The chunk so far.
  llvm::SmallVector<ScannedRow, 0> Rows;
  llvm::SmallVector<uint32_t, 0> Strings;
  SectionNames *InSection = nullptr;
  std::vector<ChunkSpan> Spans;
  uint64_t ChunkSize = 0;
  Arena RowMemory, StringMemory;
  std::vector<Chunk> Chunks;
};

} // namespace fastindex

#endif
