// .debug_aranges: the addresses of each unit.

#ifndef FASTINDEX_DWARF_ARANGES_H
#define FASTINDEX_DWARF_ARANGES_H

#include "fastindex/dwarf/Ranges.h"
#include "fastindex/dwarf/Sections.h"

namespace fastindex {

/// Calls \p Visit for each set, up to the first that is damaged.
llvm::Error readAranges(
    const Sections &File,
    llvm::function_ref<void(uint64_t UnitOffset, llvm::ArrayRef<AddressRange>)>
        Visit);

} // namespace fastindex

#endif
