#include "lldb/check/InlinePool.h"
#include "lldb/API/SBSymbolContextList.h"
#include "lldb/check/ProbeModule.h"
#include "lldb/host/abi/LoadedImage.h"
#include "lldb/host/access/ThreadPool.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace fastindex::plugin {

/// Any index that LLDB builds itself starts the pool.
static void startPool() {
  ProbeFile Plain("plain");
  if (!errorToBool(Plain.open()))
    Plain.module().FindFunctions("probe_function", lldb::eFunctionNameTypeFull);
}

void withInlinePool(function_ref<void()> Work) {
  unsigned Cores = hardware_concurrency().compute_thread_count();
  SmallVector<Word> Pools;
  copy_if(LoadedImage::lldb().globalPointers(), std::back_inserter(Pools),
          [&](Word Each) { return access::isUnusedThreadPool(Each, Cores); });
  if (Pools.size() != 1)
    return Work();
  // Another debugger's thread may have come to the pool just now.
  if (access::asOnlyWorker(Pools.front(), Work))
    startPool();
}

} // namespace fastindex::plugin
