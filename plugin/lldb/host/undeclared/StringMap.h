// One of the `llvm::StringMap`s of LLDB's string pool. LLDB's LLVM may be
// another release than ours, and may export nothing, so we follow its layout
// and its way of probing here.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_STRINGMAP_H
#define FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_STRINGMAP_H

#include "lldb/host/abi/Memory.h"
#include "llvm/ADT/StringMapEntry.h"

namespace fastindex::plugin {

class PoolMap {
public:
  using Entry = llvm::StringMapEntry<const char *>;
  static size_t entrySize(size_t Text) {
    return llvm::alignTo(sizeof(Entry) + Text + 1, alignof(Entry));
  }

  /// Safe for any address.
  bool isPlausible() const;
  /// The pooled texts.
  void visit(llvm::function_ref<void(llvm::StringRef)> Visit) const;

  /// Whether its allocator has counted just the texts that it holds.
  bool hasKnownAllocator() const;

  const char *find(llvm::StringRef Text, uint32_t Hash) const;
  /// Makes room for \p More texts.
  void reserve(size_t More);
  /// Has LLDB's statistics count \p Size more bytes as set aside for texts.
  void countStorage(size_t Size);
  /// Needs room. Takes from \p Storage if the text is new.
  const char *add(llvm::StringRef Text, uint32_t Hash, uint8_t *&Storage);

private:
  /// The text's bucket, or the empty one that it would get.
  unsigned bucketFor(llvm::StringRef Text, uint32_t Hash) const;
  uint32_t *hashes() const {
    return reinterpret_cast<uint32_t *>(Table + Buckets + 1);
  }

  Entry **Table;
  unsigned Buckets, Items;
  /// A map without tombstones has the size of an item in their place.
  unsigned Tombstones, ItemSize;
  // Its `BumpPtrAllocator`, from which the statistics are taken.
  char *Next, *End;
  llvm::SmallVector<void *, 4> Slabs;
  llvm::SmallVector<std::pair<void *, size_t>, 0> CustomSlabs;
  /// A map without tombstones has no such counter.
  size_t BytesUsed;
};

} // namespace fastindex::plugin

#endif
