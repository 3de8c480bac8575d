// The host's symbol tables, as the plugin fills and searches them.

#ifndef FASTINDEX_PLUGIN_LLDB_CONTRACT_SYMTABS_H
#define FASTINDEX_PLUGIN_LLDB_CONTRACT_SYMTABS_H

#include "fastindex/symbols/AddressOrder.h"
#include "fastindex/symbols/Demangler.h"
#include "fastindex/symbols/ElfSymbols.h"
#include "lldb/contract/ObjectInfo.h"
#include "lldb/contract/Rows.h"
#include <optional>

namespace fastindex::plugin {

/// All that the host's symbol table is made from. The host has done the small
/// parts itself.
struct SymbolSources {
  struct EntryPoint {
    uint64_t Address;
    symbols::Symbol Nameless;
  };

  std::vector<symbols::ElfTable> Tables;
  symbols::SectionLayout Layout;
  /// Those of the PLT. Their ids count from zero.
  std::vector<symbols::Symbol> Trampolines;
  std::optional<EntryPoint> Entry;
  Bytes FrameSection;
  uint64_t FrameAddress = 0;
  uint8_t AddressSize = 8;
};

struct SymbolTable {
  /// Those of the tables, then the trampolines, then the nameless ones.
  symbols::SymbolList List;
  std::vector<symbols::AddressOrder::Entry> ByAddress;
  symbols::FrameIndex Frames;
};

/// The names of a symbol table in the host's terms.
struct IndexedNames {
  std::vector<PooledName> OfSymbols;
  /// Each is sorted by pointer.
  std::vector<NameRow> Full, Base, Method;
};

/// A symbol table that the host has asked to have filled. It must end up with
/// one call of install or of parse.
class EmptySymtab {
public:
  EmptySymtab(ModuleRef Module, symbols::NameRules Rules,
              const symbols::Demangler &Demangling)
      : Module(std::move(Module)), Rules(Rules), Demangling(Demangling) {}
  virtual ~EmptySymtab() = default;

  virtual llvm::Expected<SymbolSources> sources() = 0;
  /// \p Names are those of the symbols from the tables. Follows sources.
  virtual void install(const SymbolTable &Made, IndexedNames Names) = 0;

  /// Has the host fill it, as it would alone, and gives the number of symbols.
  /// \p Index may be null. It is given their names, and if it gives none the
  /// host indexes them when it needs to.
  virtual size_t parse(llvm::function_ref<std::optional<IndexedNames>(
                           llvm::ArrayRef<symbols::Name>)>
                           Index) = 0;

  const ModuleRef Module;
  const symbols::NameRules Rules;
  const symbols::Demangler &Demangling;
};

/// The symbols that a search concerns, of a finished table whose mutex is held.
class SymtabFunctions {
public:
  SymtabFunctions(size_t Symbols, const symbols::Demangler &Demangling)
      : Symbols(Symbols), Demangling(Demangling) {}
  virtual ~SymtabFunctions() = default;

  /// None for a symbol of another kind. For any thread, as is setDemangled.
  virtual std::optional<PooledName> nameOf(size_t Symbol) = 0;
  virtual void setDemangled(size_t Symbol, const char *Pooled) = 0;
  /// Has the host demangle its name, or make one up.
  virtual void complete(size_t Symbol) = 0;
  /// Whether the user has given up. The search then finds nothing.
  virtual bool isInterrupted() = 0;

  /// How many of all kinds there are.
  const size_t Symbols;
  const symbols::Demangler &Demangling;
};

} // namespace fastindex::plugin

#endif
