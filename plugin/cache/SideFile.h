#ifndef FASTINDEX_PLUGIN_CACHE_SIDEFILE_H
#define FASTINDEX_PLUGIN_CACHE_SIDEFILE_H

#include "fastindex/cache/CacheEntry.h"
#include "fastindex/cache/CacheWrite.h"

namespace fastindex {

/// A cache file that is read whole, and named by a hash of all that its
/// content depends on. It cannot be stale: other inputs look for another name.
///
///   "FASTSIDE"
///   u8[16]     the key
///   u64        XXH3 of the content, little-endian
///   content
class SideFile {
public:
  /// \p Extension, such as `.sym`, says what kind of content it has.
  SideFile(const Settings &Chosen, llvm::StringRef Extension, Digest Key);

  /// Offers \p Accept the content of each sound copy, until it takes one.
  bool load(llvm::function_ref<bool(OwnedBytes)> Accept,
            CacheOutcome &Outcome) const;
  /// Begins to write it.
  void save(OwnedBytes Content, bool Shared, CacheOutcome &Outcome) const;

private:
  std::optional<OwnedBytes> read(const std::string &Path) const;
  llvm::Error write(Bytes Content, bool Shared) const;

  std::vector<std::string> Folders;
  uint64_t MaxSize;
  Digest Key;
  std::string Stem, Extension;
};

} // namespace fastindex

#endif
