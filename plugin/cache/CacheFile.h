// The file of an index: a Container with these pieces.
//
//   Header
//   manifest   for each skeleton: u64 DWO id; u8 has a comp_dir; name, NUL;
//              comp_dir, NUL
//   parts      the index's shards and its directory (index/Format.h)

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

/// The arguments are as for Container::open.
llvm::Expected<Contents> decode(Bytes Data,
                                std::unique_ptr<IndexStorage> Owner);

llvm::Expected<Contents> open(llvm::StringRef Path);

} // namespace fastindex::cachefile

#endif
