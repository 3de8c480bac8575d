#include "fastindex/cache/CacheWrite.h"
#include "llvm/ADT/STLExtras.h"
#include <mutex>
#include <unistd.h>

using namespace llvm;

namespace fastindex {
namespace {

struct PendingWrites {
  std::mutex Mutex;
  std::vector<Task> Tasks;
  pid_t Process = getpid();

  /// Never destroyed. A forked child leaves the writes to its parent.
  static PendingWrites &get() {
    static PendingWrites *Instance = [] {
      std::atexit([] {
        if (get().Process == getpid())
          finishCacheWrites();
      });
      // No pool lock is taken under ours, so the handlers' order is free.
      auto Unlock = [] { get().Mutex.unlock(); };
      pthread_atfork([] { get().Mutex.lock(); }, Unlock, Unlock);
      return new PendingWrites;
    }();
    return *Instance;
  }
};

} // namespace

std::shared_ptr<const CacheWrite>
CacheWrite::start(std::function<Error()> Save) {
  auto Write = std::make_shared<CacheWrite>();
  Write->Writer = Task::start(
      [Write, Save = std::move(Save)] { Write->Problem = toString(Save()); });
  PendingWrites &Pending = PendingWrites::get();
  std::lock_guard Lock(Pending.Mutex);
  Pending.Tasks.push_back(Write->Writer);
  return Write;
}

std::string CacheWrite::problem() const {
  Writer.wait();
  return Writer.lost() ? "the parent process is writing it" : Problem;
}

void finishCacheWrites() {
  PendingWrites &Pending = PendingWrites::get();
  std::unique_lock Lock(Pending.Mutex);
  std::vector<Task> Tasks = Pending.Tasks;
  Lock.unlock();
  for (const Task &Writer : Tasks)
    Writer.wait();
}

std::string CacheOutcome::problem() const {
  if (WasLoaded)
    return "";
  return Write ? Write->problem() : NoFileBecause;
}

std::string CacheOutcome::describe() const {
  if (std::string Problem = problem(); !Problem.empty())
    return "not saved: " + Problem;
  return (WasLoaded ? "loaded from " : "saved to ") + File;
}

} // namespace fastindex
