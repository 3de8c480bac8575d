#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_THREADPOOL_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_THREADPOOL_H

#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

/// Whether \p Candidate is a thread pool of LLVM's for this many \p Cores that
/// has never been used. Safe for any address.
bool isUnusedThreadPool(Word Candidate, unsigned Cores);

/// While \p Work runs, such a pool takes this thread for its only worker, and
/// so starts no other. Gives whether a task of another thread's is left in it.
bool asOnlyWorker(Word Pool, llvm::function_ref<void()> Work);

} // namespace fastindex::plugin::access

#endif
