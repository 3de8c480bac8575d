#ifndef FASTINDEX_CACHE_CACHEENTRY_H
#define FASTINDEX_CACHE_CACHEENTRY_H

#include "fastindex/cache/CachePlace.h"
#include "fastindex/index/IndexBuilder.h"

namespace fastindex {

/// The place in the cache of one module's index. Its inputs are the main file,
/// the package and each `.dwo`.
class CacheEntry : public CachePlace {
public:
  /// \p Main must have been taken before any of the file was read. \p Offset
  /// tells apart the objects of an archive. \p Joined is the key of the shared
  /// file's part.
  static llvm::Expected<CacheEntry> open(const Settings &Chosen,
                                         FileIdentity Main, uint64_t Offset,
                                         const BuildOptions &Options,
                                         std::optional<Digest> Joined = {});

  /// The cached index if it is fresh, else null. Fails only if \p Locate does.
  llvm::Expected<std::shared_ptr<const Index>> load(const SplitLocator &Locate);

  /// Call this before the split files are read.
  llvm::Error setSplitFiles(llvm::ArrayRef<SplitRef> Refs,
                            const SplitFiles &Files);
  uint64_t splitBytes() const;

  /// Hashes the inputs, writes the file atomically, and prunes the folder.
  /// \p Shared leaves the permissions to the umask; else only the user reads.
  llvm::Error save(const Index &Names, bool Shared = false) const;

private:
  CacheEntry() = default;

  uint32_t RulesId = 0;
  std::vector<SplitRef> Refs;
};

/// Reads all of a cached index, which lookups would check only piecemeal.
llvm::Error verifyWhole(const Index &Names);

} // namespace fastindex

#endif
