#ifndef FASTINDEX_PLUGIN_CACHE_PIECEMEALFILE_H
#define FASTINDEX_PLUGIN_CACHE_PIECEMEALFILE_H

#include "cache/CheckedStorage.h"
#include "fastindex/cache/CachePlace.h"
#include "fastindex/support/ByteSource.h"

namespace fastindex {

/// A cache file that holds one run of bytes, of which a reader wants a little
/// in a dozen places. It is a Container with blocks of 4 KiB:
///
///   header     u8[8], the kind's magic; u8[16] x 2, the fingerprint and the
///              hash of the inputs; u64 x 2, the sizes of the manifest and of
///              the bytes
///   manifest   of the kind
///   parts      the bytes
class PiecemealFile final : public ByteSource {
public:
  using Magic = std::array<char, 8>;

  /// Null if it is missing or damaged, or has another kind or key.
  static std::unique_ptr<PiecemealFile> open(llvm::StringRef Path, Magic Kind,
                                             const Digest &Key);
  /// All that precedes \p Data in the file.
  static std::string encodePrefix(Magic Kind, const Digest &Key,
                                  const Digest &Content,
                                  llvm::StringRef Manifest, Bytes Data);

  uint64_t size() const override { return Data.size(); }
  llvm::Error read(uint64_t Offset,
                   llvm::MutableArrayRef<uint8_t> Into) const override;
  /// For any range. The bytes last as long as this object.
  llvm::Expected<Bytes> view(uint64_t Offset, uint64_t Size) const;

  Digest Content = {};
  Bytes Manifest;

private:
  /// It lasts until this thread asks for another.
  llvm::Expected<const uint8_t *> block(uint64_t Index) const;

  Bytes Data;
  std::unique_ptr<CheckedStorage> Storage;
  /// Storage owns it.
  const PartialCopy *Copy = nullptr;
  mutable std::vector<std::atomic<uint8_t>> Readings;
  /// No two blocks of a process have one id.
  uint64_t FirstId = 0;
};

} // namespace fastindex

#endif
