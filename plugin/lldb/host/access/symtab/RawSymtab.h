// A `Symtab`'s members as plain memory. Only for this folder.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SYMTAB_RAWSYMTAB_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SYMTAB_RAWSYMTAB_H

#include "lldb/Symbol/DWARFCallFrameInfo.h"
#include "lldb/Symbol/Symtab.h"
#include "lldb/contract/Rows.h"
#include "lldb/host/access/Inside.h"
#include "support/LargeVector.h"

namespace fastindex::plugin::access {

/// Room for a `Symbol`, whose constructors and destructor liblldb hides. A
/// symbol can be moved as bytes.
struct alignas(lldb_private::Symbol) RawSymbol {
  // Not the default, which a vector would zero on one thread.
  RawSymbol() {} // NOLINT(modernize-use-equals-default)

  lldb_private::Symbol &makeBlank(Word Vptr) {
    std::ranges::fill(Storage, 0);
    std::memcpy(Storage, &Vptr, sizeof(Vptr));
    return get();
  }
  lldb_private::Symbol &get() {
    return *reinterpret_cast<lldb_private::Symbol *>(this);
  }
  void destroy() {
    std::destroy_at(std::launder(
        reinterpret_cast<lldb_private::SymbolContextScope *>(this)));
  }

  char Storage[sizeof(lldb_private::Symbol)];
};

inline std::vector<RawSymbol> &symbolsOf(Symtab &Table) {
  return reinterpret_cast<std::vector<RawSymbol> &>(Table.m_symbols);
}

inline std::vector<NameRow> &nameMapOf(Symtab &Table,
                                       lldb::FunctionNameType Type) {
  static_assert(sizeof(NameRow) == sizeof(Symtab::NameToIndexMap::Entry));
  return reinterpret_cast<std::vector<NameRow> &>(
      Table.m_name_to_symbol_indices.find(Type)->second.m_map);
}

inline PooledName nameOf(const lldb_private::Symbol &Of) {
  return {Of.m_mangled.m_mangled.GetCString(),
          Of.m_mangled.m_demangled.GetCString()};
}

/// Has LLDB demangle its name, or make one up, and gives it.
const char *haveLldbName(lldb_private::Symbol &Of);

/// Fills a `RangeDataVector` from items that are in its order.
template <class Ranges, class Item, class Converter>
void fillRanges(Ranges &Into, llvm::ArrayRef<Item> Sorted, Converter Convert) {
  Into.Clear();
  reserveLarge(Into.m_entries, Sorted.size());
  for (const Item &Each : Sorted)
    Into.m_entries.emplace_back(Convert(Each));
  if (!Sorted.empty())
    Into.ComputeUpperBounds(0, Sorted.size());
}

} // namespace fastindex::plugin::access

#endif
