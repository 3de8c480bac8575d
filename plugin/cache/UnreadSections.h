#ifndef FASTINDEX_PLUGIN_CACHE_UNREADSECTIONS_H
#define FASTINDEX_PLUGIN_CACHE_UNREADSECTIONS_H

#include "fastindex/cache/FileIdentity.h"
#include "llvm/ADT/AddressRanges.h"

namespace fastindex {

/// The offsets of the huge sections of code or data in a linked ELF file, such
/// as embedded assets. No index or code map depends on their content. Empty for
/// any other file.
llvm::AddressRanges findUnreadSections(const FileIdentity &File);

} // namespace fastindex

#endif
