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
#include <sys/resource.h>

using namespace llvm;

namespace fastindex {

struct TaskState {
  std::function<void()> Body;
  bool Begun = false, Done = false, Lost = false, Abandoned = false;
  /// It runs on the thread that finishes it.
  bool IsWithFinisher = false;
  /// What it has asked that thread to do, until that begins.
  function_ref<void()> Errand;
  bool AwaitsErrand = false;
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

bool startThread(void *(*Main)(void *)) {
  // The host's signals stay with its threads, but a crash must reach its
  // handler.
  sigset_t Blocked, Before;
  sigfillset(&Blocked);
  for (int Crash : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS})
    sigdelset(&Blocked, Crash);
  pthread_sigmask(SIG_SETMASK, &Blocked, &Before);
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setdetachstate(&Attributes, PTHREAD_CREATE_DETACHED);
  // The default follows `ulimit -s`.
  pthread_attr_setstacksize(&Attributes, 8 << 20);
  pthread_t Thread;
  bool Started = pthread_create(&Thread, &Attributes, Main, nullptr) == 0;
  pthread_attr_destroy(&Attributes);
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
  return Started;
}

/// A thread's stack and heap reserve over 70 MB, so under a limit on memory
/// there are few enough to leave nearly all of it to the host.
unsigned affordableThreads() {
  rlim_t Count = UINT_MAX;
  for (auto Resource : {RLIMIT_AS, RLIMIT_DATA})
    if (rlimit Limit; getrlimit(Resource, &Limit) == 0)
      Count = std::clamp<rlim_t>(Limit.rlim_cur >> 30, 1, Count);
  return Count;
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
  std::vector<TaskState *> Running;
  /// Stalled threads wait in callFinisher, and begin no task.
  unsigned Threads = 0, Sleeping = 0, Stalled = 0;

  /// Never destroyed: its threads may outlive the host's static destructors.
  static Pool &get() {
    static Pool *Instance = [] {
      pthread_atfork([] { get().Mutex.lock(); }, [] { get().Mutex.unlock(); },
                     [] { get().restartInChild(); });
      return new Pool;
    }();
    return *Instance;
  }

  void restartInChild() {
    for (TaskState *Task : std::exchange(Running, {}))
      Task->Done = Task->Lost = true;
    Loops.clear();
    Threads = Sleeping = Stalled = 0;
    // They count waiters that no longer exist.
    std::construct_at(&WorkArrived);
    std::construct_at(&Changed);
    Mutex.unlock();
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
    Running.push_back(&Task);
    Held.unlock();
    {
      SaveAndRestore Scope(CurrentTask, &Task);
      std::exchange(Task.Body, nullptr)();
    }
    Held.lock();
    erase(Running, &Task);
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
    for (unsigned Have = Sleeping; Have < Wanted && Threads < Most; ++Have)
      Threads += startThread([](void *) -> void * { get().serve(); });
    WorkArrived.notify_all();
  }
};

std::atomic<unsigned> Limit = 0;

} // namespace

void setThreadLimit(unsigned Threads) { Limit = Threads; }

unsigned threadLimit() {
  static const unsigned Cores = hardware_concurrency().compute_thread_count();
  static const unsigned Most = affordableThreads();
  unsigned Chosen = Limit;
  return std::min(Chosen ? Chosen : Cores, Most);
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
  if (!State->Begun) {
    State->IsWithFinisher = true;
    P.run(Held, *State);
  }
  while (!State->Done) {
    if (function_ref<void()> Errand = std::exchange(State->Errand, nullptr)) {
      Held.unlock();
      Errand();
      Held.lock();
      State->AwaitsErrand = false;
      P.WorkArrived.notify_all();
      continue;
    }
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
  P.Changed.wait(Held, [&] {
    return State->Done || (!State->Begun && P.Threads == P.Stalled);
  });
  if (!State->Done)
    P.run(Held, *State);
}

bool Task::callFinisher(function_ref<void()> Work) {
  TaskState *Own = CurrentTask;
  if (!Own || Own->IsWithFinisher) {
    Work();
    return true;
  }
  double Began = threadCpuSeconds();
  SaveAndRestore<CpuSeconds *> Measure(CurrentMeasure, nullptr);
  Pool &P = Pool::get();
  Lock Held(P.Mutex);
  Own->Errand = Work;
  Own->AwaitsErrand = true;
  ++P.Stalled;
  P.Changed.notify_all();
  while (Own->AwaitsErrand && !(Own->Abandoned && Own->Errand))
    if (!P.help(Held, nullptr))
      P.WorkArrived.wait(Held);
  --P.Stalled;
  Own->Errand = nullptr;
  if (CpuSeconds *Mine = Measure.get())
    Mine->Serial -= threadCpuSeconds() - Began;
  return !std::exchange(Own->AwaitsErrand, false);
}

void Task::abandon() const {
  if (!State)
    return;
  Pool &P = Pool::get();
  Lock Held(P.Mutex);
  State->Abandoned = true;
  P.WorkArrived.notify_all();
}

bool Task::lost() const {
  Lock Held(Pool::get().Mutex);
  return State && State->Lost;
}

bool Task::done() const {
  Lock Held(Pool::get().Mutex);
  return !State || State->Done;
}

} // namespace fastindex
