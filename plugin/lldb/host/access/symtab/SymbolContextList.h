#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SYMTAB_SYMBOLCONTEXTLIST_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SYMTAB_SYMBOLCONTEXTLIST_H

#include "lldb/API/SBSymbolContextList.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

size_t countContexts(const SymbolContextList &List);
/// Whether the first context of \p List has just this function, at this
/// address.
bool hasContext(const SymbolContextList &List, const void *Function,
                uint64_t Address);
/// Adds these symbols to the functions in \p List, as `Module::FindFunctions`
/// does for a regex.
void addSymbols(SymbolContextList &List, Symtab &Table,
                llvm::ArrayRef<uint32_t> Symbols);
/// Adds each context of \p More that \p Accept takes, and may change, unless
/// \p List already has that function, its symbol or that inlined copy.
void addFunctions(SymbolContextList &List, lldb::SBSymbolContextList &More,
                  llvm::function_ref<bool(lldb::SBSymbolContext &)> Accept);

} // namespace fastindex::plugin::access

#endif
