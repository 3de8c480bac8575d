#ifndef FASTINDEX_PLUGIN_LLDB_MODULE_INDEXJOB_H
#define FASTINDEX_PLUGIN_LLDB_MODULE_INDEXJOB_H

#include "fastindex/cache/ObtainIndex.h"
#include "lldb/object/BorrowedObject.h"
#include "lldb/object/Context.h"
#include "support/Background.h"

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
    /// See FoundSplitFiles.
    std::vector<uint32_t> Unlinked;
  };

  IndexJob(Context &Shared, FileHandle File,
           std::shared_ptr<BorrowedObject> Object, IndexRequest Request);
  /// Cancels it. The work owns all that it uses, so nothing has to wait.
  ~IndexJob();

  void runInBackground();
  /// Hold the module's mutex.
  Result finish();
  Progress &meter();

private:
  struct Order;
  class Work;

  std::shared_ptr<Order> Wanted;
  std::optional<Background<Result>> Early;
};

} // namespace fastindex::plugin

#endif
