#ifndef FASTINDEX_CACHE_CACHEWRITE_H
#define FASTINDEX_CACHE_CACHEWRITE_H

#include "fastindex/support/WorkerPool.h"

namespace fastindex {

/// A cache file that is being written on a pool thread. So that a short batch
/// run still leaves its cache, the process waits for it at exit.
class CacheWrite {
public:
  static std::shared_ptr<const CacheWrite>
  start(std::function<llvm::Error()> Save);

  /// Waits for the write. Empty if it succeeded.
  std::string problem() const;
  bool isDone() const { return Writer.done(); }

private:
  Task Writer;
  std::string Problem;
};

/// Waits for every cache write of this process.
void finishCacheWrites();

/// What became of the cache file of something that was loaded or made.
struct CacheOutcome {
  bool WasLoaded = false;
  /// The file, or why there is none.
  std::string File, NoFileBecause;
  std::shared_ptr<const CacheWrite> Write;

  /// Waits for the write. Empty if the file is there.
  std::string problem() const;
  /// Such as `saved to FILE`.
  std::string describe() const;
};

} // namespace fastindex

#endif
