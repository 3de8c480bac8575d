#ifndef FASTINDEX_CACHE_CODEMAPENTRY_H
#define FASTINDEX_CACHE_CODEMAPENTRY_H

#include "fastindex/cache/CachePlace.h"
#include "fastindex/support/ByteSource.h"

namespace fastindex {

/// The place in the cache of a program's code map. The file is a Container with
/// blocks of 4 KiB:
///
///   header     "FASTMAP\0"; u8[16] x 2, the fingerprint and the hash of the
///              inputs; u64 x 2, the sizes of the manifest and of the map
///   manifest   the paths of the late inputs, each followed by a NUL
///   parts      the map
class CodeMapEntry : public CachePlace {
public:
  /// Call it before any of the files is read. The first is the program, and the
  /// others may be missing. \p Revision is that of the map's own format.
  static llvm::Expected<CodeMapEntry> open(const Settings &Chosen,
                                           llvm::ArrayRef<std::string> Paths,
                                           uint32_t Revision);

  /// Null unless there is a fresh one.
  std::unique_ptr<ByteSource> load();
  /// \p Late are the inputs whose paths only reading the others has told.
  llvm::Error save(Bytes Map, llvm::ArrayRef<std::string> Late, bool Shared);

private:
  CodeMapEntry() = default;
  void addInputs(llvm::ArrayRef<std::string> Paths);

  size_t NumEarly = 0;
  std::chrono::nanoseconds Opened{0};
};

} // namespace fastindex

#endif
