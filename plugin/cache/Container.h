// The frame of an index and of a code map, which are both read piecemeal.
// Numbers are little-endian and unaligned.
//
//   header     of the kind; it gives the sizes of the manifest and the parts
//   manifest   of the kind
//   u64        XXH3 of everything above
//   u64[]      XXH3 of each block of each part, in order
//   parts
//
// Opening checks the header and the manifest. A block is copied and checked
// when it is first read; a damaged checksum looks like a damaged block.

#ifndef FASTINDEX_PLUGIN_CACHE_CONTAINER_H
#define FASTINDEX_PLUGIN_CACHE_CONTAINER_H

#include "cache/CheckedStorage.h"

namespace fastindex {

struct Container {
  struct Format {
    size_t HeaderSize;
    uint64_t BlockSize;
  };
  struct Sizes {
    uint64_t Manifest = 0;
    std::vector<uint64_t> Parts;
  };
  /// It fails for a header of another kind.
  using HeaderReader = llvm::function_ref<llvm::Expected<Sizes>(Bytes Header)>;

  /// All that precedes \p Parts in the file.
  static std::string encodePrefix(Format Kind, const void *Header,
                                  llvm::StringRef Manifest,
                                  llvm::ArrayRef<Bytes> Parts);
  /// Uses \p File in place. \p Owner keeps it alive, and is asked for each
  /// range, as one of its part 0, before that is read.
  static llvm::Expected<Container> open(Format Kind, Bytes File,
                                        std::unique_ptr<IndexStorage> Owner,
                                        HeaderReader ReadHeader);
  static llvm::Error damaged();

  Bytes Manifest;
  /// Ask Storage before reading any of them.
  std::vector<Bytes> Parts;
  std::unique_ptr<CheckedStorage> Storage;
};

} // namespace fastindex

#endif
