// Makes a shard from what all workers found for it. Names are sorted by hash.
// Rows need no comparison at all: chunks are visited in DIE ref order, so a
// counting sort leaves each name's rows in that order.

#ifndef FASTINDEX_PLUGIN_INDEX_SHARDWRITER_H
#define FASTINDEX_PLUGIN_INDEX_SHARDWRITER_H

#include "index/Chunk.h"

namespace fastindex {

struct PlacedChunk {
  Chunk *Rows;
  uint64_t Position;
};

struct ScanResult {
  /// A shard's names are numbered through these, and then through those.
  std::vector<SectionNames *> InSections;
  std::vector<const NameTable *> Copied;
  /// In DIE ref order.
  std::vector<PlacedChunk> Chunks;
  uint32_t PositionSize;
  bool HasRust = false;
};

/// Gives zeroed memory of that size.
using Allocator = llvm::function_ref<llvm::Expected<uint8_t *>(size_t)>;

/// Writes one shard at a time, and reuses its working memory.
class ShardWriter {
public:
  /// Leaves room for the text of SectionNames, and tells them where.
  llvm::Expected<Bytes> write(const ScanResult &Scan, size_t Shard,
                              Allocator Allocate);
  uint64_t namesWritten() const { return NamesWritten; }
  /// Of all its shards: each a key, and below it a hash.
  llvm::ArrayRef<uint64_t> instances() const { return Instances; }

private:
  using PerTable = std::array<uint32_t, NumTables>;

  void mergeNames(const ScanResult &Scan, size_t Shard);
  template <class Visitor>
  void forEachRow(const ScanResult &Scan, size_t Shard, Visitor Visit);

  /// All stored names, by number. The first lie in sections.
  std::vector<StoredName> Gathered;
  size_t NumInSections = 0;
  /// For each of those, where its text is to go.
  std::vector<uint32_t> Places;
  std::vector<uint64_t> Order, OrderScratch;
  /// Numbers in Gathered.
  std::vector<uint32_t> Distinct;
  /// From Gathered to Distinct.
  std::vector<uint32_t> Merged;
  /// For each distinct name: first its row counts, then where rows go.
  std::vector<PerTable> Cells;
  uint64_t NamesWritten = 0;
  std::vector<uint64_t> Instances;
};

llvm::Expected<Bytes> writeDirectory(const ScanResult &Scan, uint64_t NumRows,
                                     llvm::ArrayRef<ShardWriter> Writers,
                                     uint32_t HashMask, Allocator Allocate);

} // namespace fastindex

#endif
