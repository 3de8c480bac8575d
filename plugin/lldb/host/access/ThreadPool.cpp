#include "lldb/host/access/ThreadPool.h"
#include "lldb/host/abi/RawVector.h"
#include "llvm/Support/RWMutex.h"
#include "llvm/Support/Threading.h"
#include <condition_variable>
#include <deque>
#include <mutex>

namespace fastindex::plugin::access {

namespace {

/// `llvm::StdThreadPool`, as far as its versions agree.
struct RawPool {
#if FASTINDEX_LLDB >= 19
  Word Vptr;
#endif
  RawVector<pthread_t> Threads;
  llvm::sys::RWMutex ThreadsLock;
  std::deque<std::array<Word, 5>> Tasks;
  std::mutex QueueLock;
  std::condition_variable QueueCondition, CompletionCondition;
  unsigned ActiveThreads;
  Word ActiveGroups[3];
  uint8_t EnableFlag;
  unsigned ThreadsRequested;
  uint8_t StrategyFlags[4];
  unsigned MaxThreadCount;
};

bool isZero(const void *Begin, const void *End) {
  return std::all_of(static_cast<const char *>(Begin),
                     static_cast<const char *>(End), std::logical_not());
}

} // namespace

bool isUnusedThreadPool(Word Candidate, unsigned Cores) {
  llvm::SmallVector<Word, 0> Copy =
      peek(Candidate, sizeof(RawPool) / sizeof(Word));
  const auto *Pool = reinterpret_cast<const RawPool *>(Copy.data());
  return Copy.size_in_bytes() == sizeof(RawPool) && Pool->EnableFlag == 1 &&
         Pool->MaxThreadCount == Cores && !Pool->ThreadsRequested &&
         Pool->StrategyFlags[0] == 1 && Pool->StrategyFlags[1] == 1 &&
         isZero(&Pool->Threads, &Pool->Threads + 1) && Pool->Tasks.empty() &&
         isZero(&Pool->QueueLock, &Pool->ActiveThreads + 1);
}

bool asOnlyWorker(Word Address, llvm::function_ref<void()> Work) {
  RawPool &Pool = *asPointer<RawPool>(Address);
  pthread_t Self = pthread_self();
  auto Threads = RawVector<pthread_t>::viewOf(Self);
  unsigned Most = 1;
  auto Exchange = [&] {
    std::lock_guard Lock(Pool.ThreadsLock);
    std::swap(Pool.Threads, Threads);
    std::swap(Pool.MaxThreadCount, Most);
  };
  Exchange();
  Work();
  Exchange();
  std::lock_guard Lock(Pool.QueueLock);
  return !Pool.Tasks.empty();
}

} // namespace fastindex::plugin::access
