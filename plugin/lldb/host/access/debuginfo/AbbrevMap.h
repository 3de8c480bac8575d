// LLVM's `DWARFDebugAbbrev`: a `std::map` of the host's C++ library.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_ABBREVMAP_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_ABBREVMAP_H

#include "lldb/contract/Abbreviations.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

struct AbbrevMap;

/// It borrows the abbreviations, so LLDB must never destroy it.
AbbrevMap *makeAbbrevMap(llvm::ArrayRef<HostAbbrevSet> Sets);
void release(AbbrevMap *Map);
/// Whether \p Candidate, which may be any word, is LLDB's map of one set that
/// equals \p Only.
bool hasJustSet(Word Candidate, const HostAbbrevSet &Only);

} // namespace fastindex::plugin::access

#endif
