#ifndef FASTINDEX_CACHE_LINEINDEXENTRY_H
#define FASTINDEX_CACHE_LINEINDEXENTRY_H

#include "fastindex/cache/CachePlace.h"
#include "fastindex/lines/LineIndex.h"

namespace fastindex {

/// The place in the cache of a file's line index: a PiecemealFile that begins
/// with "FASTLIN\0", and has no manifest.
class LineIndexEntry : public CachePlace {
public:
  /// \p Dwarf is the identity that the file had before any of it was read, and
  /// \p Offset that of the object in it.
  static llvm::Expected<LineIndexEntry> open(const Settings &Chosen,
                                             FileIdentity Dwarf,
                                             uint64_t Offset,
                                             uint64_t FirstCodeAddress);

  /// Null unless there is a fresh one.
  lines::StoredIndex load();
  /// It replaces the one that was there.
  llvm::Error save(Bytes Index, bool Shared) const;
  std::string savedPath() const { return pathIn(Folders[0]); }

private:
  LineIndexEntry() = default;
};

} // namespace fastindex

#endif
