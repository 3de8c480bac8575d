// .debug_cu_index and .debug_tu_index: where each unit of a package has its
// part of the other sections.

#ifndef FASTINDEX_DWARF_PACKAGEINDEX_H
#define FASTINDEX_DWARF_PACKAGEINDEX_H

#include "fastindex/dwarf/Sections.h"

namespace fastindex {

struct PackageRow {
  /// The DWO id or the type signature.
  uint64_t Signature = 0;
  /// Offsets wrap at 4 GiB.
  std::array<uint32_t, NumSectionKinds> Offsets = {};
  std::array<uint32_t, NumSectionKinds> Sizes = {};

  uint32_t offset(SectionKind Kind) const { return Offsets[size_t(Kind)]; }
  uint32_t size(SectionKind Kind) const { return Sizes[size_t(Kind)]; }
};

/// Reads the index in section \p Kind; no rows if there is none.
llvm::Expected<std::vector<PackageRow>> readPackageIndex(const Sections &File,
                                                         SectionKind Kind);

} // namespace fastindex

#endif
