// A name while the index is built. One text may be stored several times, until
// its shard is written.

#ifndef FASTINDEX_PLUGIN_INDEX_STOREDNAME_H
#define FASTINDEX_PLUGIN_INDEX_STOREDNAME_H

#include "index/Format.h"
#include "llvm/ADT/STLExtras.h"

namespace fastindex {

/// A stored name and, in a row, its table.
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
  uint32_t Size, Hash, Key;

  llvm::StringRef text() const { return {Data, Size}; }
};

/// How many names ahead their text is asked for.
constexpr size_t TextLookahead = 8;

/// Asks for the start of a text that is about to be used.
inline void prefetch(const void *Text, size_t Size) {
  constexpr size_t Line = 64, Most = 1024;
  for (size_t At = 0; At < std::min(Size + Line, Most); At += 2 * Line) {
    __builtin_prefetch(static_cast<const char *>(Text) + At);
    __builtin_prefetch(static_cast<const char *>(Text) + At + Line);
  }
}

using ShardCounts = std::array<uint32_t, Index::NumShards>;

/// Strings that overlap could otherwise take quadratic time and memory.
constexpr const char *TooMuchText =
    "the names are far larger than the debug info";
constexpr uint64_t maxTextFor(uint64_t DwarfSize) {
  return (16 << 20) + 4 * DwarfSize;
}

inline llvm::Error tooManyNames() {
  return llvm::createStringError("too many names");
}

/// Advances the number of each shard's next name.
inline llvm::Error takeNumbers(ShardCounts &Next, const ShardCounts &Counts) {
  for (auto [Number, Count] : llvm::zip(Next, Counts)) {
    if (Count > NameId::MaxPerShard - Number)
      return tooManyNames();
    Number += Count;
  }
  return llvm::Error::success();
}

} // namespace fastindex

#endif
