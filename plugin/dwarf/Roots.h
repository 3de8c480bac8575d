#ifndef FASTINDEX_PLUGIN_DWARF_ROOTS_H
#define FASTINDEX_PLUGIN_DWARF_ROOTS_H

#include "fastindex/dwarf/UnitReader.h"

namespace fastindex {

/// Visits the attributes of the root DIE of each unit that is \p Wanted, side
/// by side. False if one could not be read; the others still are.
bool readRoots(const UnitTable &File, unsigned Workers,
               llvm::function_ref<bool(const Unit &)> Wanted,
               llvm::function_ref<void(const UnitReader &, dw::Attribute,
                                       const FormValue &)>
                   Visit);

} // namespace fastindex

#endif
