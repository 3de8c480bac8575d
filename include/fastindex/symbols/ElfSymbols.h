#ifndef FASTINDEX_SYMBOLS_ELFSYMBOLS_H
#define FASTINDEX_SYMBOLS_ELFSYMBOLS_H

#include "fastindex/support/Memory.h"
#include "fastindex/symbols/Symbol.h"

namespace fastindex::symbols {

/// A `.symtab` or `.dynsym`.
struct ElfTable {
  struct Section {
    uint32_t Number = Symbol::NoSection;
    /// What a symbol's value counts from.
    uint64_t Origin = 0;
    llvm::StringRef Name;
    bool IsAllocated = false;
  };

  /// The file that has it, and its index there.
  Bytes File;
  uint32_t Index = 0;
  OwnedBytes Entries, Strings;
  /// By their index in that file.
  std::vector<Section> Sections;
  /// Of the section that Strings are from.
  uint32_t StringsIndex = 0;
};

struct SymbolList {
  std::vector<Symbol> Symbols;
  /// One for each. The text lies in the string tables.
  std::vector<Name> Names;
  /// Entries without a name make no symbol, but do use up an id.
  uint32_t NextId = 0;
};

/// Fails for a machine on which LLDB does more for a symbol than we know of.
llvm::Error checkMachine(Bytes File);

/// The entries that only say where code and data begin, and make no symbol.
struct MappingSymbols {
  OwnedBytes Entries;
  size_t Count = 0;
};
MappingSymbols mappingSymbolsOf(const ElfTable &Table);

/// The symbols that LLDB would make of \p Tables, with room for \p Spare more.
/// Fails where it would read them in a way of its own.
llvm::Expected<SymbolList> readSymbols(llvm::ArrayRef<ElfTable> Tables,
                                       NameRules Rules, size_t Spare = 0);

} // namespace fastindex::symbols

#endif
