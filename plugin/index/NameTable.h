// One worker's names that are in no lasting .debug_str: inline strings, those
// of a .dwo, and Objective-C's. They are found by text, and copied once.

#ifndef FASTINDEX_PLUGIN_INDEX_NAMETABLE_H
#define FASTINDEX_PLUGIN_INDEX_NAMETABLE_H

#include "index/StoredName.h"

namespace fastindex {

class NameTable {
public:
  explicit NameTable(uint32_t HashMask) : HashMask(HashMask) {}

  /// Looks up a batch, so that its cache misses overlap. Gives each string a
  /// handle, which is below 2^29.
  llvm::Error intern(llvm::ArrayRef<const char *> Strings, uint32_t *Handles);
  llvm::Expected<uint32_t> intern(llvm::StringRef Text);

  /// Frees what only interning needs, and numbers the names from \p Next on.
  llvm::Error seal(ShardCounts &Next);
  /// Requires seal.
  NameInfo infoOf(uint32_t Handle) const {
    size_t Shard = Handle % Index::NumShards, Own = Handle / Index::NumShards;
    return {NameId(Shard, FirstNumber[Shard] + Own), Names[Shard][Own].Key};
  }
  llvm::StringRef textOf(uint32_t Handle) const {
    return Names[Handle % Index::NumShards][Handle / Index::NumShards].text();
  }

  llvm::ArrayRef<StoredName> shard(size_t Number) const {
    return Names[Number];
  }
  /// Lets the next calls read that many bytes of text.
  void allowText(uint64_t Size) { TextLeft = Size; }

private:
  struct Slot {
    /// Zero if free.
    uint32_t Hash;
    uint32_t Handle;
  };

  Slot *slots() const { return reinterpret_cast<Slot *>(SlotMemory.get()); }
  size_t home(uint32_t Hash) const { return uint64_t(Hash) * Capacity >> 32; }
  llvm::Error reserve(size_t More);
  llvm::Expected<StoredName> hash(llvm::StringRef Text);
  llvm::Expected<uint32_t> findOrCopy(const StoredName &Name);

  uint32_t HashMask;
  std::shared_ptr<uint8_t> SlotMemory;
  size_t Capacity = 0, Used = 0;
  uint64_t TextLeft = 0;
  std::array<std::vector<StoredName>, Index::NumShards> Names;
  ShardCounts FirstNumber = {};
  std::vector<StoredName> Hashed;
  Arena Copies;
};

} // namespace fastindex

#endif
