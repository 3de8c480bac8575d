// LLDB parses all of `.debug_abbrev` before it accepts a file. gcc gives each
// unit hundreds of abbreviations, and LLVM takes 160 bytes and up to two
// allocations for each, so that was most of a warm launch. We make the same
// objects in parallel, in one block of huge pages, and lend them to LLDB.
#ifndef FASTINDEX_PLUGIN_LLDB_UNITS_ABBREVSETS_H
#define FASTINDEX_PLUGIN_LLDB_UNITS_ABBREVSETS_H

#include "lldb/contract/Abbreviations.h"
#include "lldb/object/BorrowedObject.h"

namespace fastindex::plugin {

/// Null if the section is empty, or is one that LLVM may read in another way.
std::shared_ptr<const HostAbbrevs> readAbbrevSets(Bytes Section);
/// Also null for a file whose sections LLDB may yet change.
std::shared_ptr<const HostAbbrevs> readAbbrevSets(BorrowedObject &Object);

} // namespace fastindex::plugin

#endif
