#ifndef FASTINDEX_PLUGIN_CACHE_SIDEFILE_H
#define FASTINDEX_PLUGIN_CACHE_SIDEFILE_H

#include "fastindex/cache/CacheEntry.h"
#include "fastindex/cache/CacheWrite.h"

namespace fastindex {

/// A cache file that is read whole, and named by a hash of all that its
/// content depends on: other inputs look for another name. Whoever saves one
/// must know that the content was made from the very bytes that were hashed.
///
///   "FASTSIDE"
///   u8[16]     the key
///   u64        XXH3 of the content, little-endian
///   content
class SideFile {
public:
  /// The content of a file, to be judged from a few small reads.
  class Unread {
  public:
    explicit Unread(FileIdentity File) : File(std::move(File)) {}

    uint64_t size() const { return File.Size - HeaderSize; }
    template <class T> std::optional<T> at(uint64_t Offset) const {
      T Value;
      if (llvm::errorToBool(
              File.read(HeaderSize + Offset,
                        {reinterpret_cast<char *>(&Value), sizeof(T)})))
        return std::nullopt;
      return Value;
    }

  private:
    FileIdentity File;
  };
  /// As for cachestore::stampOrigin.
  struct Origin {
    std::string Program;
    uint64_t Variant = 0;
  };
  using SizeCheck = llvm::function_ref<bool(const Unread &)>;
  static constexpr size_t HeaderSize = 32;

  /// \p Extension, such as `.sym`, says what kind of content it has. \p Shared
  /// lets other users read it.
  SideFile(const Settings &Chosen, llvm::StringRef Extension, Digest Key,
           bool Shared);

  /// Offers \p Accept the content of each sound copy, until it takes one. The
  /// header has no size, so \p Fits must vouch for that before the read.
  bool load(SizeCheck Fits, llvm::function_ref<bool(OwnedBytes)> Accept,
            CacheOutcome &Outcome) const;
  /// Begins to write it.
  void save(OwnedBytes Content, Origin From, CacheOutcome &Outcome) const;
  /// Says that a file was due, and why there is none.
  void withhold(llvm::Error Reason, CacheOutcome &Outcome) const;

private:
  std::optional<OwnedBytes> read(const std::string &Path, SizeCheck Fits) const;
  llvm::Error write(Bytes Content, const Origin &From) const;

  std::vector<std::string> Folders;
  uint64_t MaxSize;
  Digest Key;
  std::string Stem, Extension;
  bool Shared;
};

} // namespace fastindex

#endif
