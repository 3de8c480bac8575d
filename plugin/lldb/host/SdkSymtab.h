#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SDKSYMTAB_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SDKSYMTAB_H

#include "lldb/Core/Module.h"
#include "lldb/Symbol/DWARFCallFrameInfo.h"
#include "lldb/Symbol/Symtab.h"
#include "lldb/host/StockSymbols.h"

namespace fastindex::plugin::sdk {

/// Room for a `Symbol`, whose constructors and destructor liblldb hides. A
/// symbol can be moved as bytes.
struct alignas(lldb_private::Symbol) RawSymbol {
  // Not the default, which a vector would zero on one thread.
  RawSymbol() {} // NOLINT(modernize-use-equals-default)
  lldb_private::Symbol &get() {
    return *reinterpret_cast<lldb_private::Symbol *>(this);
  }

  char Storage[sizeof(lldb_private::Symbol)];
};

inline std::vector<RawSymbol> &symbolsOf(lldb_private::Symtab &Table) {
  return reinterpret_cast<std::vector<RawSymbol> &>(Table.m_symbols);
}

inline std::vector<NameRow> &nameMapOf(lldb_private::Symtab &Table,
                                       lldb::FunctionNameType Type) {
  static_assert(sizeof(NameRow) ==
                sizeof(lldb_private::Symtab::NameToIndexMap::Entry));
  return reinterpret_cast<std::vector<NameRow> &>(
      Table.m_name_to_symbol_indices.at(Type).m_map);
}

/// Makes it as it was before the parse.
inline void clear(lldb_private::Symtab &Table) {
  for (RawSymbol &Each : std::exchange(symbolsOf(Table), {}))
    std::destroy_at(std::launder(
        reinterpret_cast<lldb_private::SymbolContextScope *>(&Each)));
  Table.m_file_addr_to_index.Clear();
  for (auto &[Type, Rows] : Table.m_name_to_symbol_indices)
    Rows.Clear();
  Table.m_file_addr_to_index_computed = Table.m_name_indexes_computed = false;
}

/// Null until the first parse.
inline lldb_private::DWARFCallFrameInfo *framesOf(lldb_private::Module &Owner) {
#if FASTINDEX_LLDB >= 20
  return Owner.m_unwind_table.m_eh_frame_up.get();
#else
  return Owner.m_unwind_table ? Owner.m_unwind_table->m_eh_frame_up.get()
                              : nullptr;
#endif
}

inline PooledName nameOf(const lldb_private::Symbol &Of) {
  return {Of.m_mangled.m_mangled.GetCString(),
          Of.m_mangled.m_demangled.GetCString()};
}

} // namespace fastindex::plugin::sdk

#endif
