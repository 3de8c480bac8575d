#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SYMTAB_SYMTAB_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SYMTAB_SYMTAB_H

#include "fastindex/symbols/AddressOrder.h"
#include "lldb/contract/Rows.h"
#include "lldb/host/abi/RawVector.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

HostMutex &mutexOf(Symtab &Table);
ObjectFile &objectFileOf(Symtab &Table);
size_t countSymbols(Symtab &Table);

// Any thread may call these three, each for its own symbols.
struct SymbolName : PooledName {
  bool IsFunction, IsMadeUp;
};
SymbolName nameOf(Symtab &Table, size_t Number);
void setDemangled(Symtab &Table, size_t Number, const char *Pooled);
/// Has LLDB demangle its name, or make one up.
void haveLldbName(Symtab &Table, size_t Number);

/// The same for a pooled name of no symbol. Empty if LLDB cannot. \p Vptr is
/// that of a symbol.
const char *haveLldbDemangle(const char *Mangled, Word Vptr);

/// Gives its section, if it has one; \p Into gets no number for that. Of the
/// kinds it tells only a trampoline from code.
Section *readSymbol(Symtab &Table, size_t Number, symbols::Symbol &Into);

void markLoadedFromCache(Symtab &Table);
bool isMarkedSaved(Symtab &Table);
void markSaved(Symtab &Table, bool IsSaved);

/// Makes it as it was before the parse.
void clear(Symtab &Table);
/// Makes room for symbols, which must then all be constructed.
void resize(Symtab &Table, size_t Count);
struct NewSymbols {
  llvm::ArrayRef<symbols::Symbol> Symbols;
  /// Of the first so many symbols, and of those that follow them.
  llvm::ArrayRef<symbols::Name> Names;
  llvm::ArrayRef<PooledName> Pooled, Trampolines;
  llvm::ArrayRef<Section *> Sections;
  Word Vptr;
};
/// Any thread may construct its own run of them.
void construct(Symtab &Table, const NewSymbols &From, size_t Begin, size_t End);
void setAddressOrder(Symtab &Table,
                     llvm::ArrayRef<symbols::AddressOrder::Entry> Sorted);

struct NameMaps {
  RawVector<NameRow> &Full, &Base, &Method;
};
/// For the caller to fill. LLDB will not make them.
NameMaps takeOverNameMaps(Symtab &Table);

/// In SymtabDiff.cpp. Has \p Parse fill the module's table anew, and reports
/// what differs. False if it does not have just \p Count symbols.
bool compareSymbols(Module &Owner, size_t Count,
                    llvm::function_ref<void(ObjectFile &, Symtab &)> Parse,
                    llvm::function_ref<void(const llvm::Twine &)> Report);

} // namespace fastindex::plugin::access

#endif
