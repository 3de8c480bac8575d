#ifndef FASTINDEX_CACHE_OBTAINRANGES_H
#define FASTINDEX_CACHE_OBTAINRANGES_H

#include "fastindex/cache/CacheWrite.h"
#include "fastindex/dwarf/UnitRanges.h"
#include "fastindex/support/Settings.h"

namespace fastindex {

struct UnitRanges {
  llvm::ArrayRef<UnitRange> Sorted;
  std::shared_ptr<const void> Owner;
};

/// Takes the ranges from the cache, or else reads them and begins to save them.
/// \p Shared lets other users read the file.
llvm::Expected<UnitRanges> obtainUnitRanges(const UnitRangeReader &Reader,
                                            const Settings &Chosen, bool Shared,
                                            CacheOutcome &Outcome);

} // namespace fastindex

#endif
