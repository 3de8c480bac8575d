#ifndef FASTINDEX_SYMBOLS_FILESYMBOLS_H
#define FASTINDEX_SYMBOLS_FILESYMBOLS_H

#include "fastindex/dwarf/Binary.h"
#include "fastindex/symbols/ElfSymbols.h"

namespace fastindex::symbols {

/// The tables that LLDB reads for \p Program, found with no debugger. \p Debug
/// holds its DWARF, and may be the same file.
llvm::Expected<std::vector<ElfTable>> findSymbolTables(const Binary &Program,
                                                       const Binary &Debug);

} // namespace fastindex::symbols

#endif
