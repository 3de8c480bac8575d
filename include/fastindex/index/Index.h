#ifndef FASTINDEX_INDEX_INDEX_H
#define FASTINDEX_INDEX_INDEX_H

#include "fastindex/index/Row.h"
#include "fastindex/support/Memory.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace fastindex {

/// Owns the bytes of an index, and vouches for them.
class IndexStorage {
public:
  virtual ~IndexStorage() = default;
  /// Called before a range of a part is read. Thread-safe.
  virtual llvm::Error verify(size_t /*Part*/, uint64_t /*Offset*/,
                             uint64_t /*Size*/) const {
    return llvm::Error::success();
  }
  /// Fails if what has not been read yet is gone.
  virtual llvm::Error checkStillThere() const { return llvm::Error::success(); }
};

/// A distinct name of an index.
struct IndexedName {
  /// Followed by a NUL.
  llvm::StringRef Text;
  TableSet Tables = 0;
  uint32_t Shard = 0, RowsBegin = 0, RowsEnd = 0;
};

/// Reads the pointer-free bytes of an index, just built or from the cache.
/// Immutable and thread-safe. A method fails only if those bytes are damaged.
class Index {
public:
  static constexpr size_t NumShards = 128;
  /// The shards, then a directory.
  static constexpr size_t NumParts = NumShards + 1;

  static llvm::Expected<std::shared_ptr<const Index>>
  create(std::vector<Bytes> Parts, std::unique_ptr<const IndexStorage> Storage);

  llvm::ArrayRef<Bytes> parts() const { return Parts; }
  const IndexStorage &storage() const { return *Storage; }
  uint64_t numRows() const { return NumRows; }
  uint64_t numNames() const { return NumNames; }

  /// A name in no table if the index lacks it.
  llvm::Expected<IndexedName> find(llvm::StringRef Text) const;

  /// Visits a name's rows in one table, ordered by DIE ref.
  llvm::Error forEachRow(const IndexedName &Name, Table Which,
                         llvm::function_ref<void(const Row &)> Visit) const;

  using NameVisitor = llvm::function_ref<llvm::Error(const IndexedName &)>;
  /// Visits the names of a shard that are in any of \p Tables and contain
  /// \p Literal.
  llvm::Error forEachName(size_t Shard, TableSet Tables,
                          llvm::StringRef Literal, NameVisitor Visit) const;
  llvm::Error forEachName(TableSet Tables, NameVisitor Visit) const;
  /// Visits the names that have \p Hash.
  llvm::Error forEachNameWithHash(uint32_t Hash, NameVisitor Visit) const;

  /// Only the index of a Rust program does, and no released one.
  bool listsInstances() const { return NumInstances != 0; }
  /// Visits the function names `Base<...`, and perhaps a few other names.
  llvm::Error forEachInstance(llvm::StringRef Base, NameVisitor Visit) const;

  /// The value of Row::Key that stands for a name.
  uint32_t keyOf(llvm::StringRef Name) const;

private:
  class ShardView;

  Index() = default;
  llvm::Expected<Bytes> read(size_t Part, uint64_t Offset, uint64_t Size) const;

  std::vector<Bytes> Parts;
  std::unique_ptr<const IndexStorage> Storage;
  uint64_t NumRows = 0, NumNames = 0, NumSpans = 0, NumInstances = 0;
  uint32_t HashMask = 0, PositionSize = 0;
};

} // namespace fastindex

#endif
