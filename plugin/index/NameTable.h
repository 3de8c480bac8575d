// One worker's names. Most names are pointers into .debug_str, and the same
// few recur in every unit, so a string is hashed when its address is first seen
// and is found by that address afterwards, without touching its text. Inline
// strings and those of a .dwo have no lasting address: they are found by text,
// and copied once.

#ifndef FASTINDEX_PLUGIN_INDEX_NAMETABLE_H
#define FASTINDEX_PLUGIN_INDEX_NAMETABLE_H

#include "index/Format.h"

namespace fastindex {

/// A name of one worker and, in a row, its table.
class NameId {
public:
  static constexpr uint32_t MaxPerShard = 1 << (32 - format::ShardBits - 3);

  NameId() = default;
  NameId(size_t Shard, size_t Number)
      : Bits(Number << (format::ShardBits + 3) | Shard) {}

  NameId in(Table Which) const {
    NameId Result;
    Result.Bits = Bits | unsigned(Which) << format::ShardBits;
    return Result;
  }
  size_t shard() const { return Bits & (Index::NumShards - 1); }
  Table table() const { return Table(Bits >> format::ShardBits & 7); }
  /// Within the shard.
  size_t number() const { return Bits >> (format::ShardBits + 3); }

private:
  uint32_t Bits;
};

struct NameInfo {
  NameId Id;
  uint32_t Key;
};

struct StoredName {
  const char *Data;
  uint32_t Size, Hash;

  llvm::StringRef text() const { return {Data, Size}; }
};

class NameTable {
public:
  explicit NameTable(uint32_t HashMask) : HashMask(HashMask) {}

  /// Looks up a batch, so that its cache misses overlap. Strings inside
  /// \p Lasting outlive the table.
  llvm::Error intern(llvm::ArrayRef<const char *> Strings, Bytes Lasting,
                     NameInfo *Results);
  llvm::Expected<NameInfo> internCopy(llvm::StringRef Text);

  llvm::ArrayRef<StoredName> shard(size_t Number) const {
    return Names[Number];
  }
  /// The bytes of distinct names, and of those looked up by text.
  uint64_t textRead() const { return TextRead; }
  /// Stops a batch at this value of textRead.
  void limitText(uint64_t Limit) { TextLimit = Limit; }
  /// Frees what only interning needs.
  void seal() { SlotMemory.reset(); }

private:
  struct Slot {
    /// An address, or a hash with the top bit set. Zero if free.
    uint64_t Tag;
    NameInfo Info;
  };

  Slot *slots() const { return reinterpret_cast<Slot *>(SlotMemory.get()); }
  size_t home(uint64_t Tag) const { return Tag * 0x9e3779b97f4a7c15 >> Shift; }
  Slot &probe(uint64_t Tag) const;
  llvm::Error reserve(size_t More);
  llvm::Error add(Slot &Free, uint64_t Tag, llvm::StringRef Text,
                  uint32_t Hash);
  llvm::Error charge(llvm::StringRef Text);
  llvm::Expected<NameInfo> findOrCopy(const StoredName &Name);
  llvm::Error internNewAddresses(llvm::ArrayRef<const char *> Strings,
                                 NameInfo *Results);
  llvm::Error internByText(llvm::ArrayRef<const char *> Strings,
                           NameInfo *Results);

  uint32_t HashMask;
  std::shared_ptr<uint8_t> SlotMemory;
  size_t Capacity = 0, Used = 0;
  unsigned Shift = 64;
  uint64_t TextRead = 0, TextLimit = UINT64_MAX;
  std::array<std::vector<StoredName>, Index::NumShards> Names;
  /// Positions in the batch: addresses that are new, and those that do not
  /// last.
  std::vector<uint32_t> Misses, ByText;
  std::vector<StoredName> Hashed;
  Arena Copies;
};

} // namespace fastindex

#endif
