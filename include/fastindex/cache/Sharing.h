// For `build --shared`: what an earlier run has left is private, and must be
// opened up as far as the umask allows. Call these while nothing is written.

#ifndef FASTINDEX_CACHE_SHARING_H
#define FASTINDEX_CACHE_SHARING_H

#include "llvm/Support/Error.h"

namespace fastindex {

/// False if it has to be written anew for that.
bool shareCacheFile(const std::string &Path);

/// Opens up \p Folder and its stamps, but none of the files with content. Fails
/// for a private folder that holds more than the cache.
llvm::Error shareCacheFolder(const std::string &Folder);

} // namespace fastindex

#endif
