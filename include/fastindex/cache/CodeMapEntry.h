#ifndef FASTINDEX_CACHE_CODEMAPENTRY_H
#define FASTINDEX_CACHE_CODEMAPENTRY_H

#include "fastindex/cache/CachePlace.h"
#include "fastindex/support/ByteSource.h"

namespace fastindex {

/// One look for a file, by whoever makes a code map.
struct Sighting {
  enum class Outcome : uint8_t { Missing, Rejected, Used };

  /// Call it before the file is read, unless it is among the early inputs.
  Sighting(llvm::StringRef Path, Outcome Was);

  std::string Path;
  Outcome Was;
  /// Empty if there is none.
  FileIdentity File;
};

/// The place in the cache of a program's code map. The file is a PiecemealFile
/// that begins with "FASTMAP\0". Its manifest has the paths of the late inputs,
/// each followed by a NUL.
class CodeMapEntry : public CachePlace {
public:
  /// Call it before any of the files is read. The first is the program, and the
  /// others may be missing. \p Revision is that of the map's own format.
  static llvm::Expected<CodeMapEntry> open(const Settings &Chosen,
                                           llvm::ArrayRef<std::string> Paths,
                                           uint32_t Revision);

  /// Null unless there is a fresh one.
  std::unique_ptr<ByteSource> load();
  /// \p Late are the inputs whose paths only reading the others has told. Fails
  /// unless \p Seen shows that the map was made from the inputs as they are.
  llvm::Error save(Bytes Map, llvm::ArrayRef<std::string> Late,
                   llvm::ArrayRef<Sighting> Seen, bool Shared);

private:
  CodeMapEntry() = default;
  llvm::Error takeInputs(llvm::ArrayRef<std::string> Late,
                         llvm::ArrayRef<Sighting> Seen);

  std::vector<std::string> EarlyPaths;
};

} // namespace fastindex

#endif
