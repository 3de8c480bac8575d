#ifndef FASTINDEX_PLUGIN_LLDB_SYMBOLS_NAMEMAPS_H
#define FASTINDEX_PLUGIN_LLDB_SYMBOLS_NAMEMAPS_H

#include "fastindex/symbols/NameParts.h"
#include "lldb/contract/Host.h"
#include "lldb/contract/Symtabs.h"

namespace fastindex::plugin {

llvm::Expected<IndexedNames> indexNames(NamePool &Pool,
                                        llvm::ArrayRef<symbols::Name> Names,
                                        const symbols::NameParts &Parts);

} // namespace fastindex::plugin

#endif
