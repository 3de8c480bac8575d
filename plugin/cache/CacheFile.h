// The cache file. Numbers are little-endian and unaligned.
//
//   Header
//   manifest   for each skeleton: u64 DWO id; u8 has a comp_dir; name, NUL;
//              comp_dir, NUL
//   u64        XXH3 of everything above
//   u64[]      XXH3 of each 16 KiB block of each part, in order
//   parts      the index's shards and its directory (index/Format.h)
//
// Opening checks the header and the manifest. A block is copied and checked
// when a lookup first reads it; a damaged checksum looks like a damaged block.

#ifndef FASTINDEX_PLUGIN_CACHE_CACHEFILE_H
#define FASTINDEX_PLUGIN_CACHE_CACHEFILE_H

#include "fastindex/cache/CacheEntry.h"
#include "llvm/Support/Endian.h"

namespace fastindex::cachefile {

/// Released: these bytes and those of index/Format.h stay readable for good.
/// New data goes into files of another kind.
constexpr uint32_t FormatVersion = 1;
constexpr std::array<char, 8> Magic = {'F', 'A', 'S', 'T', 'I', 'D', 'X', 0};
constexpr uint64_t BlockSize = 16 << 10;

struct Header {
  std::array<char, 8> Magic;
  llvm::support::ulittle32_t FormatVersion, RulesId;
  /// The fingerprint that names the file, and the hash of all the inputs.
  Digest Key, Content;
  llvm::support::ulittle64_t ManifestSize, PartSizes[Index::NumParts];
};

struct Contents {
  uint32_t RulesId = 0;
  Digest Key = {}, Content = {};
  std::vector<SplitRef> Refs;
  std::shared_ptr<const Index> Names;
};

/// What precedes the parts of \p Names in the file. Ignores `About.Names`.
std::string encodePrefix(const Contents &About, const Index &Names);

/// Uses \p Data in place. \p Owner keeps it alive, and is asked for each range,
/// as one of its part 0, before that is read.
llvm::Expected<Contents> decode(Bytes Data,
                                std::unique_ptr<IndexStorage> Owner);

llvm::Expected<Contents> open(llvm::StringRef Path);

} // namespace fastindex::cachefile

#endif
