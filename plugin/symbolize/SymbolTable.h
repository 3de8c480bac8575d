#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_SYMBOLTABLE_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_SYMBOLTABLE_H

#include "fastindex/symbolize/DebugInfo.h"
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

  using Visitor = llvm::function_ref<void(Symbol)>;

  /// A sort costs about as much as this many passes, so that many lookups are
  /// answered by a pass each.
  static constexpr size_t MaxPasses = 4;

  /// \p Untag drops the tag that HWASan keeps in an address's top byte.
  static llvm::Expected<std::unique_ptr<SymbolTable>>
  open(const Binary &From, bool Untag, Counters &Counts);

  std::optional<Symbol> find(uint64_t Address) const;
  /// Also visits those that share an address.
  void forEach(Visitor Visit) const;
  /// By address.
  llvm::ArrayRef<Symbol> sorted() const;

private:
  template <class ElfFile> llvm::Error openElf(const ElfFile &Elf);
  llvm::Error openUnsized();
  llvm::Error addExports(std::vector<Symbol> &Symbols);

  Binary File;
  bool Untag = false;
  Counters *Counts = nullptr;
  size_t NumRecords = 0;
  std::function<void(Visitor)> ReadRecords = [](Visitor) {};
  std::deque<std::string> CopiedNames;
  mutable std::atomic<size_t> Passes = 0;
  mutable Lazy<std::vector<Symbol>> Sorted;
};

} // namespace fastindex

#endif
