#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_SYMBOLTABLE_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_SYMBOLTABLE_H

#include "fastindex/dwarf/Binary.h"
#include <deque>

namespace fastindex {

/// The functions and variables of a file's symbol table, one for each address.
class SymbolTable {
public:
  struct Symbol {
    uint64_t Address;
    /// Zero reaches to the next symbol.
    uint64_t Size;
    const char *Name;
    /// The source file of a local ELF symbol; else empty.
    const char *File;
  };

  /// \p Untag drops the tag that HWASan keeps in an address's top byte.
  static llvm::Expected<std::unique_ptr<SymbolTable>> read(const Binary &From,
                                                           bool Untag);

  const Symbol *find(uint64_t Address) const;
  llvm::ArrayRef<Symbol> all() const { return Symbols; }

private:
  llvm::Error readUnsized();

  Binary File;
  std::vector<Symbol> Symbols;
  std::deque<std::string> CopiedNames;
};

} // namespace fastindex

#endif
