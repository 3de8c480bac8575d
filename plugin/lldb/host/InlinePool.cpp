#include "lldb/host/InlinePool.h"
#include "lldb/host/Seam.h"
#include <dlfcn.h>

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

/// Only LLDB's own LLVM knows how to call one of its tasks, so its
/// `SingleThreadExecutor` does. False if there is none.
static bool runHere(Word Task) {
  auto Method = [](const char *Rest) {
    std::string Symbol = std::string("_ZN4llvm20SingleThreadExecutor") + Rest;
    return reinterpret_cast<void (*)(void *, uint64_t)>(
        dlsym(lldbLibrary(), Symbol.c_str()));
  };
  auto *Construct = Method("C1ENS_18ThreadPoolStrategyE"),
       *Wait = Method("4waitEv"), *Destroy = Method("D1Ev");
  if (!Construct || !Wait || !Destroy)
    return false;
  constexpr uint64_t OneThread = 1;
  Word Executor[64];
  Construct(Executor, OneThread);
  asPointer<void(void *, Word, Word)>(
      asPointer<Word>(Executor[0])[EnqueueSlot])(Executor, Task, 0);
  Wait(Executor, 0);
  Destroy(Executor, 0);
  return true;
}

static void enqueue(Word Pool, Word Task, Word Group) {
  if (!RunsInline || !runHere(Task))
    pool().call(EnqueueSlot, {Pool, Task, Group});
}

/// Without the hook the self-check still works, on the pool.
InlinePool::InlinePool() {
  RunsInline = true;
  if (pool().size())
    llvm::consumeError(pool().replace(EnqueueSlot, asWord(enqueue)));
}

InlinePool::~InlinePool() {
  RunsInline = false;
  if (pool().size())
    llvm::consumeError(
        pool().replace(EnqueueSlot, pool().original(EnqueueSlot)));
}

} // namespace fastindex::plugin
