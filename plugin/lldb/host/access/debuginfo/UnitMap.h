// LLDB's `DWARFDebugAranges`. The SDK declares the type of its one member.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_UNITMAP_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_UNITMAP_H

#include "lldb/host/access/Edge.h"

namespace fastindex {
struct UnitRange;
} // namespace fastindex

namespace fastindex::plugin::access {

struct UnitMap;

/// For any thread. LLDB may be given it to delete.
UnitMap *makeUnitMap(llvm::ArrayRef<UnitRange> Sorted);
void release(UnitMap *Map);
/// The offset of the unit that has an address. False if none does.
bool findUnit(const UnitMap &In, uint64_t Address, uint64_t &Offset);
/// Safe for any address.
bool holdsJust(Word Candidate, const UnitRange &Only);
/// Visits the ranges of \p In that \p Other lacks.
void visitExtra(const UnitMap &In, const UnitMap &Other,
                llvm::function_ref<void(const UnitRange &)> Visit);

} // namespace fastindex::plugin::access

#endif
