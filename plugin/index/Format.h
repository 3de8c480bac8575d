// The bytes of an index: shards of distinct names, and a directory. Numbers are
// little-endian and unaligned, and there are no pointers, so the same bytes
// serve in memory and on disk.
//
// A shard holds the names whose hash begins with its number, ordered by
// hash:
//
//   u32        N
//   u32        Hash[N]
//   NameEntry  Entry[N + 1]   offsets in the shard; the last is an end mark
//   u8         Tables[N]      one bit for each table that has the name
//   text       each name, and a NUL
//   rows       for each name and each of its tables: a u32 count, which the
//              last table leaves out, and the rows in DIE ref order
//
// A row is a position, followed by a u32 key in the tables that have keys. A
// position is the DIE's offset if all indexed units were laid end to end in DIE
// ref order. It takes 4 bytes, or 8 above 4 GiB. The directory is a header and
// the spans, which turn positions back into DIE refs. For a Rust program the
// instances follow, sorted, up to its end.

#ifndef FASTINDEX_PLUGIN_INDEX_FORMAT_H
#define FASTINDEX_PLUGIN_INDEX_FORMAT_H

#include "fastindex/index/Index.h"
#include "support/Hash.h"
#include "llvm/Support/Endian.h"

namespace fastindex::format {

using U32 = llvm::support::ulittle32_t;
using U64 = llvm::support::ulittle64_t;

struct NameEntry {
  U32 Text, Rows;
};

struct Directory {
  U64 NumRows, NumNames, NumSpans;
  U32 HashMask, PositionSize;
};

/// Adjacent units of one section and one skeleton.
struct Span {
  U64 Position, Ref;
  U32 Skeleton;
};

/// A function name with template arguments.
struct Instance {
  U32 Key, Hash;
};

constexpr size_t DirectoryPart = Index::NumShards;
constexpr unsigned ShardBits = 7;
static_assert(Index::NumShards == 1 << ShardBits);

/// Where the arrays of a shard of \p N names begin.
struct ShardLayout {
  explicit ShardLayout(uint64_t N)
      : Entries(Hashes + N * sizeof(U32)),
        Tables(Entries + (N + 1) * sizeof(NameEntry)), Text(Tables + N) {}

  static constexpr uint64_t Hashes = sizeof(U32);
  uint64_t Entries, Tables, Text;
};

constexpr bool hasKey(Table Which) {
  return tableSet(Which) &
         tableSet(Table::Basenames, Table::Methods, Table::Types);
}

/// Always odd.
inline uint32_t hashOf(llvm::StringRef Name, uint32_t Mask) {
  return (static_cast<uint32_t>(hash64(Name)) & Mask) | 1;
}

constexpr size_t shardOf(uint32_t Hash) { return Hash >> (32 - ShardBits); }

/// The key of the names `Base<...`.
inline uint32_t instanceKeyOf(llvm::StringRef Base, uint32_t Mask) {
  return hashOf(Base.rtrim(' '), Mask) - 1;
}

/// A name's hash, or, made even, the hash of what precedes its template
/// arguments. So a linkage name can be found by its key, and two scopes that
/// differ only in arguments have keys that differ at most in the low bit.
inline uint32_t keyOf(llvm::StringRef Name, uint32_t Hash, uint32_t Mask) {
  size_t Arguments = Name.find('<');
  if (Arguments == llvm::StringRef::npos)
    return Hash;
  return instanceKeyOf(Name.take_front(Arguments), Mask);
}

} // namespace fastindex::format

#endif
