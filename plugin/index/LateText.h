// Most of a debug build's index is the text of long names, and the first
// lookups need only a few of them. So the index is handed over without that
// text, and a pool thread copies it in. A lookup that comes first copies the
// name that it needs; a search through all names joins the work.

#ifndef FASTINDEX_PLUGIN_INDEX_LATETEXT_H
#define FASTINDEX_PLUGIN_INDEX_LATETEXT_H

#include "index/SectionNames.h"

namespace fastindex {

/// The memory of a built index, and what fills in its text.
class LateText {
public:
  /// It pays only if there is much text, and it is most of the index.
  static bool isWorthIt(uint64_t TextSize, uint64_t NumRows);

  /// Zeroed memory, whose pages cost nothing until they are written. Calls for
  /// different parts may overlap in time.
  llvm::Expected<uint8_t *> allocate(size_t Part, size_t Size);

  /// Begins to copy \p Names into the shards, which are otherwise complete.
  /// \p OnCopied may be null, and is given the seconds that it took.
  std::unique_ptr<const IndexStorage>
  start(std::vector<SectionNames> Names,
        std::function<void(double)> OnCopied) &&;

private:
  class Storage;
  struct Job;

  std::array<std::shared_ptr<uint8_t>, Index::NumParts> Parts;
};

} // namespace fastindex

#endif
