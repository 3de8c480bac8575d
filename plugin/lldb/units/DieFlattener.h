#ifndef FASTINDEX_PLUGIN_LLDB_UNITS_DIEFLATTENER_H
#define FASTINDEX_PLUGIN_LLDB_UNITS_DIEFLATTENER_H

#include "fastindex/dwarf/Abbrev.h"
#include "fastindex/dwarf/UnitTable.h"
#include "lldb/contract/Rows.h"

namespace fastindex::plugin {

/// Makes LLDB's table of a unit's DIEs. One thread uses it for unit after unit
/// of one file.
class DieFlattener {
public:
  /// Empty for a unit that is better left to LLDB: a skeleton, a damaged one,
  /// or one with nothing in it.
  std::vector<HostDie> flatten(const UnitTable &File, const Unit &U);

private:
  AbbrevTable Abbrevs;
  std::optional<uint32_t> AbbrevGroup;
  llvm::SmallVector<HostDie, 0> Scratch;
};

} // namespace fastindex::plugin

#endif
