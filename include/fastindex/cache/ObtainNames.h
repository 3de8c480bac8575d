#ifndef FASTINDEX_INCLUDE_FASTINDEX_CACHE_OBTAINNAMES_H
#define FASTINDEX_INCLUDE_FASTINDEX_CACHE_OBTAINNAMES_H

#include "fastindex/cache/CacheWrite.h"
#include "fastindex/support/Settings.h"
#include "fastindex/symbols/NameParts.h"

namespace fastindex {

/// Takes the demangled parts of \p Names from the cache, or else makes them and
/// begins to save them. \p Shared lets other users read the file.
llvm::Expected<symbols::NameParts>
obtainNameParts(llvm::ArrayRef<symbols::Name> Names,
                const symbols::Demangler &With, const Settings &Chosen,
                bool Shared, CacheOutcome &Outcome);

} // namespace fastindex

#endif
