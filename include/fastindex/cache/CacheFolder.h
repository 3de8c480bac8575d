#ifndef FASTINDEX_CACHE_CACHEFOLDER_H
#define FASTINDEX_CACHE_CACHEFOLDER_H

#include "fastindex/support/Settings.h"

namespace fastindex {

struct CacheUsage {
  size_t Indexes = 0;
  uint64_t Size = 0;
  size_t SymbolTables = 0, AddressMaps = 0, CodeMaps = 0, LineIndexes = 0;
  size_t Sections = 0;
};

/// Counts our files, of any format version. A missing folder is empty.
llvm::Expected<CacheUsage> measureCache(llvm::StringRef Folder);

/// Deletes what dead writers left, then superseded and least recently used
/// files until \p MaxSize is met. Gives what was deleted.
llvm::Expected<CacheUsage> pruneCache(llvm::StringRef Folder, uint64_t MaxSize);

/// Runs `cache info`, `cache prune` or `cache clear`, and gives its report.
llvm::Expected<std::string> runCacheAction(llvm::StringRef Action,
                                           const Settings &Chosen);

} // namespace fastindex

#endif
