#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SDKSYMBOLSEARCH_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SDKSYMBOLSEARCH_H

#include "lldb/host/Sdk.h"

namespace fastindex::plugin::sdk {

/// \p List is a `SymbolContextList`.
size_t countContexts(const void *List);
/// Whether the first context of \p List has just this function, at this
/// address.
bool hasContext(const void *List, const void *Function, uint64_t Address);
/// Null if it has none.
const void *symbolTableOf(SymbolFile &File);

/// Adds the symbols that \p Choose gives to the functions in \p List, as
/// `Module::FindFunctions` does for a regex. False if it fails.
bool addMatchingSymbols(
    void *Table, void *List,
    llvm::function_ref<llvm::Expected<std::vector<uint32_t>>(StockFunctions &)>
        Choose);

} // namespace fastindex::plugin::sdk

#endif
