// The rows of units that are neighbours in DIE ref order. They are made before
// the names have been read, and refer to a list of strings until then.

#ifndef FASTINDEX_PLUGIN_INDEX_CHUNK_H
#define FASTINDEX_PLUGIN_INDEX_CHUNK_H

#include "index/NameTable.h"
#include "index/SectionNames.h"

namespace fastindex {

/// Its name and key are indexes into the chunk's strings.
struct ScannedRow {
  static constexpr uint32_t MaxStrings = 1 << 28;
  /// The keys that are no string's. The list begins with room for them.
  enum : uint32_t { NoKey, TopLevelKey, FirstString };

  uint32_t Name : 28;
  uint32_t Which : 3;
  /// The row before has the name of the same function or variable.
  uint32_t IsLinkageName : 1;
  uint32_t Position, Key;
};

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

struct Chunk {
  std::vector<ChunkSpan> Spans;
  uint64_t Size;
  /// A string is an offset in InSection, or MaxSize plus a handle in Copied.
  llvm::ArrayRef<uint32_t> Strings;
  const SectionNames *InSection;
  const NameTable *Copied;
  /// ScannedRows at first. ChunkSorter puts PendingRows in their place.
  void *Rows;
  size_t NumScanned;
  std::array<uint32_t, Index::NumShards + 1> ShardStart = {};

  llvm::ArrayRef<PendingRow> rowsOf(size_t Shard) const {
    auto *All = static_cast<const PendingRow *>(Rows);
    return {All + ShardStart[Shard], All + ShardStart[Shard + 1]};
  }
};

/// Gives rows their names and keys, and groups them by shard. Takes one chunk
/// at a time, and reuses its working memory.
class ChunkSorter {
public:
  void sort(Chunk &Rows, uint32_t HashMask);

private:
  llvm::SmallVector<NameInfo, 0> Names;
  llvm::SmallVector<PendingRow, 0> Named;
};

} // namespace fastindex

#endif
