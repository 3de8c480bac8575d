// .gnu_debugdata: an xz-compressed ELF file with the symbols that were
// stripped.

#ifndef FASTINDEX_DWARF_DEBUGDATA_H
#define FASTINDEX_DWARF_DEBUGDATA_H

#include "fastindex/dwarf/Binary.h"

namespace fastindex {

/// None if \p Program has no such section.
llvm::Expected<std::optional<Binary>> openDebugData(const Binary &Program);

} // namespace fastindex

#endif
