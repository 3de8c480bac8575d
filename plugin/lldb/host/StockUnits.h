// LLDB's `DWARFDebugInfo` and `DWARFUnit`, which the SDK does not declare. The
// self-check finds their members in the probe module, by what they hold.
#ifndef FASTINDEX_PLUGIN_LLDB_HOST_STOCKUNITS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_STOCKUNITS_H

#include "lldb/host/Sdk.h"
#include "lldb/host/VTable.h"

namespace fastindex::plugin::units {

/// Zero where nothing can be read.
Word wordAt(Word Object, size_t Index);

/// Each of these must succeed before the functions below it are called.
llvm::Error findDebugInfo(sdk::SymbolFile &Probe);
/// Zero until LLDB has looked at a unit.
Word debugInfoOf(sdk::SymbolFile &File);

/// \p Probe has \p Count units, of which the one numbered \p Unit has \p Dies.
llvm::Error findDieTables(sdk::SymbolFile &Probe, size_t Count, uint32_t Unit,
                          llvm::ArrayRef<StockDie> Dies);
size_t count(sdk::SymbolFile &File);
bool hasDies(sdk::SymbolFile &File, uint32_t Unit);
void giveDies(sdk::SymbolFile &File, uint32_t Unit, std::vector<StockDie> Dies);
/// \p Root is the unit's first DIE.
bool hasStockDies(sdk::SymbolFile &File, uint32_t Unit, DieRef Root);

} // namespace fastindex::plugin::units

#endif
