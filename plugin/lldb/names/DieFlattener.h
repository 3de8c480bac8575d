#ifndef FASTINDEX_PLUGIN_LLDB_NAMES_DIEFLATTENER_H
#define FASTINDEX_PLUGIN_LLDB_NAMES_DIEFLATTENER_H

#include "fastindex/dwarf/Abbrev.h"
#include "fastindex/dwarf/UnitTable.h"
#include "lldb/host/StockRow.h"

namespace fastindex::plugin {

/// Makes LLDB's table of a unit's DIEs. One thread uses it for unit after unit
/// of one file.
class DieFlattener {
public:
  /// Empty for a unit that is better left to LLDB: a skeleton, a damaged one,
  /// or one with nothing in it.
  std::vector<StockDie> flatten(const UnitTable &File, const Unit &U);

private:
  AbbrevTable Abbrevs;
  std::optional<uint32_t> AbbrevGroup;
  llvm::SmallVector<StockDie, 0> Scratch;
};

} // namespace fastindex::plugin

#endif
