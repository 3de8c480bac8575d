#include "lldb/host/hooks/SymtabCacheFlags.h"
#include "lldb/host/access/symtab/Symtab.h"
#include "llvm/ADT/DenseMap.h"
#include <mutex>

namespace fastindex::plugin::bridge {

namespace {

struct Writes {
  std::mutex Mutex;
  llvm::DenseMap<access::Symtab *, std::shared_ptr<const CacheWrite>> Unsettled;
};

/// Never destroyed: LLDB may call a hook while the process exits.
Writes &writes() {
  static Writes &Only = *new Writes;
  return Only;
}

} // namespace

void setCacheFlags(access::Symtab &Table, const CacheOutcome &Outcome) {
  if (Outcome.WasLoaded)
    return access::markLoadedFromCache(Table);
  if (!Outcome.Write)
    return;
  access::markSaved(Table, true);
  std::lock_guard Lock(writes().Mutex);
  writes().Unsettled[&Table] = Outcome.Write;
}

void correctCacheFlags(access::Symtab &Table, bool Waits) {
  if (!access::isMarkedSaved(Table))
    return;
  std::unique_lock Lock(writes().Mutex);
  std::shared_ptr<const CacheWrite> Write = writes().Unsettled.lookup(&Table);
  Lock.unlock();
  if (!Write || (!Waits && !Write->isDone()))
    return;
  if (!Write->problem().empty()) {
    std::lock_guard OfTable(access::mutexOf(Table));
    access::markSaved(Table, false);
  }
  Lock.lock();
  writes().Unsettled.erase(&Table);
}

} // namespace fastindex::plugin::bridge
