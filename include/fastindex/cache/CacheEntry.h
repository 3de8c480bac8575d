#ifndef FASTINDEX_CACHE_CACHEENTRY_H
#define FASTINDEX_CACHE_CACHEENTRY_H

#include "fastindex/cache/FileIdentity.h"
#include "fastindex/index/IndexBuilder.h"
#include "fastindex/support/Settings.h"

namespace fastindex {

using Digest = std::array<uint8_t, 16>;

/// The place in the cache of one module's index.
class CacheEntry {
public:
  /// \p Main must have been taken before any of the file was read. \p Offset
  /// tells apart the objects of an archive.
  static llvm::Expected<CacheEntry> open(const Settings &Chosen,
                                         FileIdentity Main, uint64_t Offset,
                                         const BuildOptions &Options);

  /// The cached index if it is fresh, else null. Fails only if \p Locate does.
  llvm::Expected<std::shared_ptr<const Index>> load(const SplitLocator &Locate);

  /// Call this before the split files are read.
  llvm::Error setSplitFiles(llvm::ArrayRef<SplitRef> Refs,
                            const SplitFiles &Files);
  uint64_t splitBytes() const;
  /// How long until save would trust the files' identities, were they taken
  /// again.
  std::chrono::nanoseconds unsettled() const;

  /// Hashes the inputs, writes the file atomically, and prunes the folder.
  /// \p Shared leaves the permissions to the umask; else only the user reads.
  llvm::Error save(const Index &Names, bool Shared = false) const;

  /// The file that was loaded, or else the one that save writes.
  const std::string &path() const { return Path; }

private:
  CacheEntry() = default;
  std::string fileName(llvm::StringRef Suffix) const;
  std::string stampName(const Digest &Content) const;
  llvm::Expected<Digest> hashInputs() const;
  bool inputsHave(const Digest &Content) const;
  void stamp(const Digest &Content, bool Shared) const;

  std::vector<std::string> Folders;
  uint64_t MaxSize = 0;
  uint32_t RulesId = 0;
  Digest Key = {};
  std::string Path;
  std::vector<SplitRef> Refs;
  /// The main file, the package and each `.dwo`. One that is missing is empty.
  std::vector<FileIdentity> Inputs;
};

/// Reads all of a cached index, which lookups would check only piecemeal.
llvm::Error verifyWhole(const Index &Names);

} // namespace fastindex

#endif
