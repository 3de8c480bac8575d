#ifndef FASTINDEX_PLUGIN_LLDB_HOST_STOCKSYMBOLS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_STOCKSYMBOLS_H

#include "fastindex/symbols/AddressOrder.h"
#include "fastindex/symbols/ElfSymbols.h"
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

/// As in LLDB's `Mangled`. Each is pooled, or null.
struct PooledName {
  const char *Mangled, *Demangled;
};

/// An element of LLDB's `UniqueCStringMap<uint32_t>`.
struct NameRow {
  const char *Name;
  uint32_t Symbol;

  auto operator<=>(const NameRow &) const = default;
};

/// Each is sorted by pointer.
struct NameMaps {
  std::vector<NameRow> Full, Base, Method;
};

struct SymbolTable {
  /// Those of the tables, then the trampolines, then the nameless ones.
  symbols::SymbolList List;
  std::vector<symbols::AddressOrder::Entry> ByAddress;
  symbols::FrameIndex Frames;
};

/// A module of the host's.
struct ModuleRef {
  std::weak_ptr<const void> Owner;
  std::string Path;

  bool is(const std::weak_ptr<const void> &Other) const {
    return !Owner.owner_before(Other) && !Other.owner_before(Owner);
  }
};

/// An empty symbol table that the host has asked to have filled. It must end up
/// with one call of parse or of install.
class StockSymbols {
public:
  virtual ~StockSymbols() = default;

  virtual ModuleRef module() = 0;
  virtual llvm::Expected<SymbolSources> sources() = 0;
  /// \p Names are those of the symbols from the tables. Follows sources.
  virtual void install(const SymbolTable &Made,
                       llvm::ArrayRef<PooledName> Names) = 0;

  /// Has the host fill it, as it would alone.
  virtual void parse() = 0;
  /// Of the symbols that it has parsed.
  virtual std::vector<symbols::Name> names(symbols::NameRules Rules) = 0;
  virtual void setDemangled(llvm::ArrayRef<PooledName> Names) = 0;

  /// Without this the host makes them when it needs them.
  virtual void setNameMaps(NameMaps Maps) = 0;
  virtual size_t size() = 0;
};

/// The functions of a finished symbol table, whose mutex is held.
class StockFunctions {
public:
  virtual ~StockFunctions() = default;

  /// Of all symbols.
  virtual size_t size() = 0;
  /// None for a symbol that is no function. For any thread, as is setDemangled.
  virtual std::optional<PooledName> nameOf(size_t Symbol) = 0;
  virtual void setDemangled(size_t Symbol, const char *Pooled) = 0;
  /// Has the host demangle its name, or make one up.
  virtual void complete(size_t Symbol) = 0;
};

} // namespace fastindex::plugin

#endif
