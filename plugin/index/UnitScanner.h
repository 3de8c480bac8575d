#ifndef FASTINDEX_PLUGIN_INDEX_UNITSCANNER_H
#define FASTINDEX_PLUGIN_INDEX_UNITSCANNER_H

#include "index/DieNames.h"
#include "index/NameTable.h"

namespace fastindex {

struct PendingRow {
  NameId Name;
  /// From the start of the chunk.
  uint32_t Position;
  uint32_t Key;
};

struct ChunkSpan {
  uint64_t Position;
  DieRef Ref;
  uint32_t Skeleton;
};

/// The rows of units that are neighbours in DIE ref order, grouped by shard.
struct Chunk {
  std::vector<ChunkSpan> Spans;
  uint64_t Size;
  const PendingRow *Rows;
  std::array<uint32_t, Index::NumShards + 1> ShardStart;

  llvm::ArrayRef<PendingRow> rowsOf(size_t Shard) const {
    return {Rows + ShardStart[Shard], Rows + ShardStart[Shard + 1]};
  }
};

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

  const NameTable &names() const { return Names; }
  llvm::ArrayRef<Chunk> chunks() const { return Chunks; }

private:
  llvm::Error addRows(bool IsObjC);
  llvm::Expected<bool> addObjCRows(const NamedDie &Die);
  bool addsLinkageName(const NamedDie &Die) const;

  Progress &Meter;
  uint32_t TopLevelKey;
  ScanPlan Scratch;
  const ScanPlan *Plan = nullptr;
  DieWalk Walk;
  DieNames Resolver;
  llvm::SmallVector<NameInfo, 0> Interned;
  NameTable Names;

  llvm::SmallVector<PendingRow, 0> Rows;
  std::vector<ChunkSpan> Spans;
  uint64_t ChunkSize = 0;
  Arena RowMemory;
  std::vector<Chunk> Chunks;
};

} // namespace fastindex

#endif
