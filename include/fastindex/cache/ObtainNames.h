#ifndef FASTINDEX_CACHE_OBTAINNAMES_H
#define FASTINDEX_CACHE_OBTAINNAMES_H

#include "fastindex/cache/CacheWrite.h"
#include "fastindex/support/Settings.h"
#include "fastindex/symbols/NameParts.h"

namespace fastindex {

/// Whether demangling \p Names takes long enough for `cache-min-size`.
bool areWorthCaching(llvm::ArrayRef<symbols::Name> Names,
                     const Settings &Chosen);

/// Takes the demangled parts of \p Names from the cache, or else makes them and
/// begins to save them. \p Shared lets other users read the file, which
/// supersedes the last one made for \p Program.
llvm::Expected<symbols::NameParts>
obtainNameParts(llvm::StringRef Program, llvm::ArrayRef<symbols::Name> Names,
                const symbols::Demangler &With, const Settings &Chosen,
                bool Shared, CacheOutcome &Outcome);

} // namespace fastindex

#endif
