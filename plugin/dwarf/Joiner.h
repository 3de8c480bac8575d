#ifndef FASTINDEX_PLUGIN_DWARF_JOINER_H
#define FASTINDEX_PLUGIN_DWARF_JOINER_H

#include "dwarf/UnitLinks.h"
#include "fastindex/dwarf/SharedDwarf.h"

namespace fastindex {

/// Fills in the sections, and how many shared units were taken.
llvm::Expected<JoinedDwarf> joinUnits(const LinkScanner &Program,
                                      const LinkScanner &Shared);

} // namespace fastindex

#endif
