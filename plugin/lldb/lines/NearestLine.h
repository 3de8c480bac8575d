// Each unit answers a line breakpoint with its nearest line at or after the one
// asked for, and LLDB then keeps, for each file, only the nearest of all. In a
// much-used header most units are read just to be outdone.
//
// But LLDB first drops an answer that lies in a function which begins after the
// line, so the nearest need not win. We look at the answer of the one best
// unit. If that is kept, the line stands, and a unit with only later lines can
// be skipped.
#ifndef FASTINDEX_PLUGIN_LLDB_LINES_NEARESTLINE_H
#define FASTINDEX_PLUGIN_LLDB_LINES_NEARESTLINE_H

#include "fastindex/dwarf/LineFilter.h"
#include "lldb/contract/Hooks.h"

namespace fastindex::plugin {

/// Those of \p Candidates whose rows LLDB would read and then discard. \p Found
/// is by unit number, and \p Stands tells whether LLDB keeps a unit's lines.
std::vector<HostUnit>
findOutdoneUnits(llvm::ArrayRef<HostUnit> Candidates,
                 llvm::ArrayRef<UnitLines> Found,
                 llvm::function_ref<bool(HostUnit, const FileLines &)> Stands);

} // namespace fastindex::plugin

#endif
