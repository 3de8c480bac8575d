// The rows of LLDB's own tables, as they lie in memory.

#ifndef FASTINDEX_PLUGIN_LLDB_CONTRACT_ROWS_H
#define FASTINDEX_PLUGIN_LLDB_CONTRACT_ROWS_H

#include "fastindex/index/Row.h"
#include "fastindex/lines/HostLine.h"
#include "llvm/ADT/ArrayRef.h"

namespace fastindex::plugin {

/// LLDB's `DIERef`.
class HostRef {
public:
  explicit HostRef(DieRef Ours)
      : Offset(Ours.offset()), File(Ours.file().value_or(0)),
        HasFile(Ours.file().has_value()), InTypes(Ours.inTypes()) {}

  DieRef ours() const {
    return {HasFile ? std::optional<uint32_t>(File) : std::nullopt,
            InTypes != 0, Offset};
  }

private:
  uint64_t Offset : 40, File : 22, HasFile : 1, InTypes : 1;
};

struct HostRow {
  /// Pooled.
  const char *Name;
  HostRef Ref;
};

/// LLDB's `DWARFDebugInfoEntry`. Its neighbours are given as distances.
struct HostDie {
  static constexpr size_t MaxPerUnit = 1 << 24;

  uint64_t Offset : 40, ToParent : 24;
  uint32_t ToSibling : 31, HasChildren : 1;
  uint16_t Abbrev, Tag;

  bool operator==(const HostDie &) const = default;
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

using HostTables = std::array<llvm::ArrayRef<HostRow>, NumTables>;

} // namespace fastindex::plugin

#endif
