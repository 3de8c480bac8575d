#include "lldb/host/InlinePool.h"
#include "lldb/host/Seam.h"
#include "llvm/ADT/FunctionExtras.h"

using namespace llvm;

namespace fastindex::plugin {

/// `asyncEnqueue(Task, Group)` is the pool's first virtual method.
static constexpr unsigned EnqueueSlot = 0;
static thread_local bool RunsInline = false;

/// Never destroyed: another thread may still be in the hook.
static const VTable &pool() {
  static const VTable &Table = *new VTable(
      VTable::exported("_ZTVN4llvm13StdThreadPoolE", EnqueueSlot + 1));
  return Table;
}

static void enqueue(Word Pool, Word Task, Word Group) {
  if (!RunsInline)
    pool().call(EnqueueSlot, {Pool, Task, Group});
  else if (seam::layout().Task == PoolTask::StdFunction)
    (*asPointer<std::function<void()>>(Task))();
  else
    (*asPointer<unique_function<void()>>(Task))();
}

/// Without the hook the self-check still works, on the pool.
InlinePool::InlinePool() {
  RunsInline = true;
  if (pool().size())
    consumeError(pool().replace(EnqueueSlot, asWord(enqueue)));
}

InlinePool::~InlinePool() {
  RunsInline = false;
  if (pool().size())
    consumeError(pool().replace(EnqueueSlot, pool().original(EnqueueSlot)));
}

} // namespace fastindex::plugin
