// What files of every kind in a cache folder have in common.

#ifndef FASTINDEX_PLUGIN_CACHE_CACHESTORE_H
#define FASTINDEX_PLUGIN_CACHE_CACHESTORE_H

#include "fastindex/support/Memory.h"
#include <sys/types.h>

namespace fastindex::cachestore {

constexpr llvm::StringLiteral NoFolder =
    "there is no home folder; set FASTINDEX_CACHE_DIR";

llvm::Error makeFolder(llvm::StringRef Folder, bool Shared);
/// \p Shared leaves the permissions to the umask; else only the user reads.
inline mode_t fileMode(bool Shared) { return Shared ? 0666 : 0600; }

llvm::Error checkFits(llvm::StringRef What, uint64_t Size, uint64_t MaxSize);

/// Keeps a file from being pruned soon. False if it is not there.
bool markUsed(const std::string &Path);

/// Leaves an empty file whose name ties `Stem + Extension` to its origin, and
/// gives its path. The next file of that origin supersedes this one.
/// \p Variant tells apart the files that one \p Program needs side by side.
std::string stampOrigin(const std::string &Stem, llvm::StringRef Extension,
                        llvm::StringRef Program, uint64_t Variant, bool Shared);

/// Makes the file `Stem + Extension` appear whole or not at all.
llvm::Error writeAtomically(const std::string &Stem, llvm::StringRef Extension,
                            llvm::ArrayRef<Bytes> Pieces, bool Shared);

} // namespace fastindex::cachestore

#endif
