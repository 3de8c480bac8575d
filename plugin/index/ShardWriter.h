// Makes a shard from what all workers found for it. Names are sorted by hash.
// Rows need no comparison at all: chunks are visited in DIE ref order, so a
// counting sort leaves each name's rows in that order.

#ifndef FASTINDEX_PLUGIN_INDEX_SHARDWRITER_H
#define FASTINDEX_PLUGIN_INDEX_SHARDWRITER_H

#include "index/UnitScanner.h"

namespace fastindex {

struct PlacedChunk {
  const Chunk *Rows;
  /// Which of the name tables its rows refer to.
  size_t Worker;
  uint64_t Position;
};

struct ScanResult {
  std::vector<const NameTable *> Workers;
  /// In DIE ref order.
  std::vector<PlacedChunk> Chunks;
  uint32_t PositionSize;
};

/// Writes one shard at a time, and reuses its working memory.
class ShardWriter {
public:
  llvm::Expected<Bytes> write(const ScanResult &Scan, size_t Shard, Arena &Out);
  uint64_t namesWritten() const { return NamesWritten; }

private:
  using PerTable = std::array<uint32_t, NumTables>;

  void mergeNames(const ScanResult &Scan, size_t Shard);
  template <class Visitor>
  void forEachRow(const ScanResult &Scan, size_t Shard, Visitor Visit);

  /// Every worker's names, and where each worker's begin.
  std::vector<StoredName> Gathered;
  std::vector<uint32_t> WorkerStart;
  std::vector<uint64_t> Order, OrderScratch;
  std::vector<StoredName> Distinct;
  /// From Gathered to Distinct.
  std::vector<uint32_t> Merged;
  /// For each distinct name: first its row counts, then where rows go.
  std::vector<PerTable> Cells;
  uint64_t NamesWritten = 0;
};

llvm::Expected<Bytes> writeDirectory(const ScanResult &Scan, uint64_t NumRows,
                                     uint64_t NumNames, uint32_t HashMask,
                                     Arena &Out);

} // namespace fastindex

#endif
