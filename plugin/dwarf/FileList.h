#ifndef FASTINDEX_PLUGIN_DWARF_FILELIST_H
#define FASTINDEX_PLUGIN_DWARF_FILELIST_H

#include "fastindex/dwarf/UnitTable.h"

namespace fastindex {

/// A line table with the files of the one at \p Offset, and no rows. It needs
/// no other section.
llvm::Expected<std::string> copyFileList(const UnitTable &File,
                                         uint64_t Offset);

} // namespace fastindex

#endif
