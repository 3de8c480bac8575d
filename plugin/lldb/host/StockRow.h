// The rows of LLDB's own tables, as they lie in memory.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_STOCKROW_H
#define FASTINDEX_PLUGIN_LLDB_HOST_STOCKROW_H

#include "fastindex/index/Row.h"
#include "llvm/ADT/ArrayRef.h"

namespace fastindex::plugin {

/// LLDB's `DIERef`.
class StockRef {
public:
  explicit StockRef(DieRef Ours)
      : Offset(Ours.offset()), File(Ours.file().value_or(0)),
        HasFile(Ours.file().has_value()), InTypes(Ours.inTypes()) {}

  DieRef ours() const {
    return {HasFile ? std::optional<uint32_t>(File) : std::nullopt,
            InTypes != 0, Offset};
  }

private:
  uint64_t Offset : 40, File : 22, HasFile : 1, InTypes : 1;
};

struct StockRow {
  /// Pooled.
  const char *Name;
  StockRef Ref;
};

/// LLDB's `DWARFDebugInfoEntry`. Its neighbours are given as distances.
struct StockDie {
  static constexpr size_t MaxPerUnit = 1 << 24;

  uint64_t Offset : 40, ToParent : 24;
  uint32_t ToSibling : 31, HasChildren : 1;
  uint16_t Abbrev, Tag;

  bool operator==(const StockDie &) const = default;
};

/// LLDB's `LineTable::Entry`.
struct StockLine {
  uint64_t Address;
  uint32_t Line : 27, IsStatement : 1, BasicBlock : 1, PrologueEnd : 1,
      EpilogueBegin : 1, EndsSequence : 1;
  uint16_t Column, File;

  bool operator==(const StockLine &) const = default;
};

using StockTables = std::array<llvm::ArrayRef<StockRow>, NumTables>;

} // namespace fastindex::plugin

#endif
