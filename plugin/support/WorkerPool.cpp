#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/Threading.h"
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <ctime>
#include <deque>
#include <mutex>
#include <pthread.h>

using namespace llvm;

namespace fastindex {

struct TaskState {
  std::function<void()> Body;
  bool Begun = false, Done = false;
};

namespace {

using Lock = std::unique_lock<std::mutex>;

/// The task that this thread works for.
thread_local TaskState *CurrentTask = nullptr;

/// Where this thread's loops are added up, if anywhere.
thread_local CpuSeconds *CurrentMeasure = nullptr;

double threadCpuSeconds() {
  timespec Now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Now);
  return double(Now.tv_sec) + double(Now.tv_nsec) / 1e9;
}

struct Loop {
  function_ref<void(size_t, unsigned)> Body;
  size_t Items;
  unsigned Workers;
  TaskState *Owner = CurrentTask;
  std::atomic<size_t> Next = 0;
  unsigned Joined = 1, Helping = 0;

  bool wantsHelp() const { return Joined < Workers && Next < Items; }
  void drain(unsigned Worker) {
    for (size_t Item; (Item = Next++) < Items;)
      Body(Item, Worker);
  }
};

struct Pool {
  std::mutex Mutex;
  std::condition_variable WorkArrived, Changed;
  std::vector<Loop *> Loops;
  std::deque<std::shared_ptr<TaskState>> Tasks;
  unsigned Threads = 0, Sleeping = 0;

  /// Never destroyed: its threads may outlive the host's static destructors.
  static Pool &get() {
    static Pool *Instance = new Pool;
    return *Instance;
  }

  /// Joins one open loop, of \p Owner if that is given.
  bool help(Lock &Held, const TaskState *Owner) {
    auto Open = find_if(Loops, [&](const Loop *L) {
      return L->wantsHelp() && (!Owner || L->Owner == Owner);
    });
    if (Open == Loops.end())
      return false;
    Loop &L = **Open;
    unsigned Worker = L.Joined++;
    ++L.Helping;
    Held.unlock();
    {
      SaveAndRestore Scope(CurrentTask, L.Owner);
      L.drain(Worker);
    }
    Held.lock();
    if (--L.Helping == 0)
      Changed.notify_all();
    return true;
  }

  void run(Lock &Held, TaskState &Task) {
    Task.Begun = true;
    Held.unlock();
    {
      SaveAndRestore Scope(CurrentTask, &Task);
      std::exchange(Task.Body, nullptr)();
    }
    Held.lock();
    Task.Done = true;
    Changed.notify_all();
  }

  [[noreturn]] void serve() {
    pthread_setname_np(pthread_self(), "fastindex");
    Lock Held(Mutex);
    while (true) {
      if (help(Held, nullptr))
        continue;
      if (Tasks.empty()) {
        ++Sleeping;
        WorkArrived.wait(Held);
        --Sleeping;
        continue;
      }
      std::shared_ptr<TaskState> Task = std::move(Tasks.front());
      Tasks.pop_front();
      if (!Task->Begun)
        run(Held, *Task);
    }
  }

  /// Wakes or starts up to \p Wanted threads. The asking thread is the last of
  /// the limit. If the system refuses a thread, the work is only slower.
  void recruit(unsigned Wanted) {
    unsigned Most = std::max(threadLimit(), 2U) - 1;
    for (unsigned Have = Sleeping; Have < Wanted && Threads < Most; ++Have) {
      sigset_t All, Before;
      sigfillset(&All);
      pthread_sigmask(SIG_SETMASK, &All, &Before);
      pthread_t Thread;
      auto Main = [](void *) -> void * { get().serve(); };
      if (pthread_create(&Thread, nullptr, Main, nullptr) == 0) {
        pthread_detach(Thread);
        ++Threads;
      }
      pthread_sigmask(SIG_SETMASK, &Before, nullptr);
    }
    WorkArrived.notify_all();
  }
};

std::atomic<unsigned> Limit = 0;

} // namespace

void setThreadLimit(unsigned Threads) { Limit = Threads; }

unsigned threadLimit() {
  static const unsigned Cores = hardware_concurrency().compute_thread_count();
  unsigned Chosen = Limit;
  return Chosen ? Chosen : Cores;
}

void CpuSeconds::measure(function_ref<void()> Work) {
  SaveAndRestore Scope(CurrentMeasure, this);
  Serial -= threadCpuSeconds();
  Work();
  Serial += threadCpuSeconds();
}

static void measureLoop(CpuSeconds &Into, size_t Items, unsigned Workers,
                        function_ref<void(size_t, unsigned)> Body) {
  SaveAndRestore<CpuSeconds *> Scope(CurrentMeasure, nullptr);
  std::vector<CpuSeconds> ByWorker(Workers);
  parallelFor(Items, Workers, [&](size_t Item, unsigned Worker) {
    double Began = threadCpuSeconds();
    Body(Item, Worker);
    double Took = threadCpuSeconds() - Began;
    ByWorker[Worker].Parallel += Took;
    ByWorker[Worker].LongestItems =
        std::max(ByWorker[Worker].LongestItems, Took);
  });
  double Longest = 0;
  for (const CpuSeconds &Share : ByWorker) {
    Into.Parallel += Share.Parallel;
    Longest = std::max(Longest, Share.LongestItems);
  }
  Into.LongestItems += Longest;
  // This thread was the first worker.
  Into.Serial -= ByWorker[0].Parallel;
}

void parallelFor(size_t Items, unsigned Workers,
                 function_ref<void(size_t, unsigned)> Body) {
  Loop L{Body, Items, static_cast<unsigned>(std::min<size_t>(Workers, Items))};
  if (L.Workers <= 1)
    return L.drain(0);
  if (CurrentMeasure)
    return measureLoop(*CurrentMeasure, Items, L.Workers, Body);

  Pool &P = Pool::get();
  Lock Held(P.Mutex);
  P.Loops.push_back(&L);
  P.recruit(L.Workers - 1);
  P.Changed.notify_all();
  Held.unlock();
  L.drain(0);
  Held.lock();
  erase(P.Loops, &L);
  P.Changed.wait(Held, [&] { return L.Helping == 0; });
}

void parallelFor(size_t Items, function_ref<void(size_t)> Body) {
  parallelFor(Items, threadLimit(), [&](size_t Item, unsigned) { Body(Item); });
}

Error parallelTry(size_t Items, unsigned Workers,
                  function_ref<Error(size_t, unsigned)> Body) {
  std::mutex Mutex;
  std::atomic<size_t> FirstFailure = Items;
  std::optional<Error> Failure;
  parallelFor(Items, Workers, [&](size_t Item, unsigned Worker) {
    if (Item > FirstFailure)
      return;
    Error E = Body(Item, Worker);
    if (!E)
      return;
    Lock Held(Mutex);
    if (Item > FirstFailure)
      return consumeError(std::move(E));
    if (Failure)
      consumeError(std::move(*Failure));
    Failure.emplace(std::move(E));
    FirstFailure = Item;
  });
  return Failure ? std::move(*Failure) : Error::success();
}

Task Task::start(std::function<void()> Body) {
  Task New;
  New.State = std::make_shared<TaskState>();
  New.State->Body = std::move(Body);
  Pool &P = Pool::get();
  Lock Held(P.Mutex);
  P.Tasks.push_back(New.State);
  P.recruit(P.Tasks.size());
  return New;
}

void Task::finish(function_ref<void()> Idle) const {
  if (!State)
    return;
  Pool &P = Pool::get();
  Lock Held(P.Mutex);
  if (!State->Begun)
    P.run(Held, *State);
  while (!State->Done) {
    if (P.help(Held, State.get()))
      continue;
    P.Changed.wait_for(Held, std::chrono::milliseconds(20));
    if (Idle) {
      Held.unlock();
      Idle();
      Held.lock();
    }
  }
}

void Task::wait() const {
  if (!State)
    return;
  Pool &P = Pool::get();
  Lock Held(P.Mutex);
  if (!State->Begun && P.Threads == 0)
    P.run(Held, *State);
  P.Changed.wait(Held, [&] { return State->Done; });
}

bool Task::done() const {
  Lock Held(Pool::get().Mutex);
  return !State || State->Done;
}

} // namespace fastindex
