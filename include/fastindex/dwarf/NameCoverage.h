#ifndef FASTINDEX_DWARF_NAMECOVERAGE_H
#define FASTINDEX_DWARF_NAMECOVERAGE_H

#include "fastindex/dwarf/Binary.h"

namespace fastindex {

/// The units that `.debug_names` lists, and LLDB therefore does not index.
struct NameCoverage {
  /// Sorted: offsets in the main file, and type units in split files.
  std::vector<uint64_t> Units, Signatures;

  /// Empty without the section.
  static llvm::Expected<NameCoverage> of(const Binary &File);
};

} // namespace fastindex

#endif
