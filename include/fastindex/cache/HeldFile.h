// Tells whether memory that someone else has filled is a file on disk.

#ifndef FASTINDEX_CACHE_HELDFILE_H
#define FASTINDEX_CACHE_HELDFILE_H

#include "fastindex/cache/FileIdentity.h"
#include "fastindex/support/Memory.h"

namespace fastindex {

/// The inode that is mapped at \p Address; zero for other memory. It takes time
/// in proportion to the number of mappings.
uint64_t inodeMappedAt(const void *Address);

/// Whether \p Held is a mapping or a copy of \p File, from \p Offset on.
bool isHeldAt(const FileIdentity &File, uint64_t Offset, Bytes Held);

} // namespace fastindex

#endif
