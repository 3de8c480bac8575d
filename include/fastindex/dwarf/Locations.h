// .debug_loc and .debug_loclists.

#ifndef FASTINDEX_DWARF_LOCATIONS_H
#define FASTINDEX_DWARF_LOCATIONS_H

#include "fastindex/dwarf/Ranges.h"

namespace fastindex {

/// Appends the expressions of a location list, wherever each of them applies.
/// False if the list is damaged.
bool readLocations(const ListSection &Lists, const FormValue &Value,
                   bool IsSplit, llvm::SmallVectorImpl<Bytes> &Out);

} // namespace fastindex

#endif
