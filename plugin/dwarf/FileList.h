#ifndef FASTINDEX_PLUGIN_DWARF_FILELIST_H
#define FASTINDEX_PLUGIN_DWARF_FILELIST_H

#include "fastindex/dwarf/LineTable.h"
#include "fastindex/dwarf/UnitTable.h"

namespace fastindex {

/// The header of the line table at \p Offset, if all its names can be read.
llvm::Expected<LineHeader> readFileList(const UnitTable &File, uint64_t Offset);

/// A line table with those files, and no rows. It needs no other section.
std::string writeFileList(const LineHeader &Header);

} // namespace fastindex

#endif
