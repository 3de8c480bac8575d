#ifndef FASTINDEX_PLUGIN_LLDB_MODULE_INDEXJOB_H
#define FASTINDEX_PLUGIN_LLDB_MODULE_INDEXJOB_H

#include "fastindex/cache/ObtainIndex.h"
#include "lldb/module/BorrowedObject.h"
#include "lldb/module/Plugin.h"

namespace fastindex::plugin {

/// Obtains one module's index, on a pool thread or on LLDB's. Only the latter
/// calls LLDB: a job on the pool waits for it to come and find the split files.
class IndexJob {
public:
  struct Result {
    ObtainedIndex Obtained;
    /// Why the module is left to stock; empty if it is not.
    std::string Problem;
    CpuSeconds Cpu;
  };

  IndexJob(Plugin &Owner, FileHandle File,
           std::shared_ptr<BorrowedObject> Object, IndexRequest Request);
  /// Cancels it. The work owns all that it uses, so nothing has to wait.
  ~IndexJob();

  void runInBackground();
  bool wasLostInFork() const { return Background && Background->lost(); }
  /// Hold the module's mutex.
  Result finish();
  Progress &meter();

private:
  class Work;

  std::shared_ptr<Work> Shared;
  std::optional<Task> Background;
};

} // namespace fastindex::plugin

#endif
