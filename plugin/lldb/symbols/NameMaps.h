#ifndef FASTINDEX_PLUGIN_LLDB_SYMBOLS_NAMEMAPS_H
#define FASTINDEX_PLUGIN_LLDB_SYMBOLS_NAMEMAPS_H

#include "fastindex/symbols/NameParts.h"
#include "lldb/host/Host.h"

namespace fastindex::plugin {

/// The names of a symbol table in the host's terms.
struct IndexedNames {
  std::vector<PooledName> OfSymbols;
  NameMaps Maps;
};

/// \p Directly is as for Host::internAll.
llvm::Expected<IndexedNames> indexNames(Host &Debugger, bool Directly,
                                        llvm::ArrayRef<symbols::Name> Names,
                                        const symbols::NameParts &Parts);

} // namespace fastindex::plugin

#endif
