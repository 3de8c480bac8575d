// LLDB's `DWARFDebugInfo` and `DWARFUnit`. The self-check finds their members
// in the probe module, by what they hold.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_DEBUGINFO_H
#define FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_DEBUGINFO_H

#include "fastindex/dwarf/UnitRanges.h"
#include "lldb/host/access/debuginfo/AbbrevMap.h"
#include "lldb/host/access/debuginfo/SymbolFile.h"
#include "lldb/host/access/debuginfo/UnitMap.h"

namespace fastindex::plugin::units {

using access::SymbolFile;

// Each function that takes a probe must succeed before those below it are used.

llvm::Error findParseTime(SymbolFile &Probe);
void addParseTime(SymbolFile &File, uint64_t Microseconds);

/// \p Probe has \p Count units, of which the one numbered \p Unit has \p Dies.
llvm::Error findDieTables(SymbolFile &Probe, size_t Count, uint32_t Unit,
                          llvm::ArrayRef<HostDie> Dies);
size_t count(SymbolFile &File);
/// Of a `DWARFUnit`; the count if the file has no such unit.
uint32_t numberOf(SymbolFile &File, Word Unit);
bool hasDies(SymbolFile &File, uint32_t Unit);
void giveDies(SymbolFile &File, uint32_t Unit, std::vector<HostDie> Dies);
/// Has LLDB read them anew. \p Root is the unit's first DIE.
bool hasSameDies(SymbolFile &File, uint32_t Unit, DieRef Root);

llvm::Error findAbbrevs(SymbolFile &Probe, const HostAbbrevSet &Only);
/// Null until LLDB has parsed them.
access::AbbrevMap *&abbrevsOf(SymbolFile &File);

struct UnitMapDeleter {
  void operator()(access::UnitMap *Map) const { access::release(Map); }
};
using OwnedUnitMap = std::unique_ptr<access::UnitMap, UnitMapDeleter>;

/// Also checks that LLDB takes a map of ours. \p Probe must have one range.
llvm::Error findAddressMap(SymbolFile &Probe, const UnitRange &Only);
bool hasAddressMap(SymbolFile &File);
/// Does nothing if it has one.
void giveAddressMap(SymbolFile &File, OwnedUnitMap Map);
/// Has LLDB make its own in place of the one that it has, which is returned.
OwnedUnitMap remakeAddressMap(SymbolFile &File);
const access::UnitMap &addressMapOf(SymbolFile &File);

} // namespace fastindex::plugin::units

#endif
