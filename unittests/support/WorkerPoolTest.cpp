#include "fastindex/support/WorkerPool.h"
#include "common/Errors.h"
#include "fastindex/support/Lazy.h"
#include "fastindex/support/Progress.h"
#include <csignal>
#include <latch>
#include <set>
#include <thread>

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;

namespace {

constexpr unsigned Threads = 4;

struct WorkerPool : testing::Test {
  WorkerPool() { setThreadLimit(Threads); }
};

TEST_F(WorkerPool, EachItemRunsOnce) {
  for (size_t Items : {0, 1, 2, 10000}) {
    std::vector<int> Runs(Items);
    parallelFor(Items, [&](size_t Item) { ++Runs[Item]; });
    EXPECT_THAT(Runs, testing::Each(1));
  }
}

/// Spends that much of this thread's CPU time, however busy the machine is.
void burn(double Seconds) {
  for (CpuSeconds Spent; Spent.Serial < Seconds;)
    Spent.measure([] {
      for (std::atomic<int> Left = 10000; --Left;)
        ;
    });
}

TEST_F(WorkerPool, CpuTimeIsDividedByWhatMoreCoresCouldShare) {
  CpuSeconds Cpu;
  Cpu.measure([] {
    burn(0.01);
    parallelFor(2, /*Workers=*/1, [](size_t, unsigned) { burn(0.01); });
    parallelFor(8, [](size_t Item) { burn(Item == 5 ? 0.1 : 0.02); });
  });
  EXPECT_GE(Cpu.Serial, 0.03);
  EXPECT_GE(Cpu.LongestItems, 0.1);
  EXPECT_GE(Cpu.Parallel - Cpu.LongestItems, 7 * 0.02);
  EXPECT_LT(Cpu.Serial, Cpu.LongestItems);
}

TEST_F(WorkerPool, OverlappingCallsHaveTheirOwnWorkerNumbers) {
  std::latch AllRunning(Threads);
  std::vector<unsigned> Numbers(Threads);
  parallelFor(Threads, Threads, [&](size_t Item, unsigned Worker) {
    Numbers[Item] = Worker;
    AllRunning.arrive_and_wait();
  });
  EXPECT_THAT(Numbers, testing::UnorderedElementsAre(0, 1, 2, 3));
}

TEST_F(WorkerPool, NestedWorkFromManyCallersSharesBoundedThreads) {
  constexpr size_t NumCallers = 8;
  std::mutex Mutex;
  std::set<std::thread::id> Seen;
  size_t Runs = 0;
  auto Count = [&](size_t) {
    std::lock_guard Lock(Mutex);
    Seen.insert(std::this_thread::get_id());
    ++Runs;
  };
  {
    std::vector<std::jthread> Callers(NumCallers);
    for (std::jthread &Caller : Callers)
      Caller = std::jthread([&] {
        parallelFor(20, [&](size_t) {
          Task::start([&] { parallelFor(20, Count); }).finish();
        });
      });
  }
  EXPECT_EQ(Runs, NumCallers * 20 * 20);
  EXPECT_LT(Seen.size(), NumCallers + Threads);
}

TEST_F(WorkerPool, TheLowestFailureWinsEvenIfItComesLast) {
  std::latch HigherFailed(1);
  Error E = parallelTry(1000, Threads, [&](size_t Item, unsigned) -> Error {
    if (Item == 5)
      HigherFailed.wait();
    else if (Item == 6)
      HigherFailed.count_down();
    return Item < 5 ? Error::success() : createStringError(Twine(Item));
  });
  EXPECT_EQ(failureOf(std::move(E)), "5");
}

TEST_F(WorkerPool, AFailureStopsLaterItems) {
  size_t Runs = 0;
  Error E = parallelTry(1000, 1, [&](size_t, unsigned) {
    ++Runs;
    return createStringError("no");
  });
  EXPECT_EQ(failureOf(std::move(E)), "no");
  EXPECT_EQ(Runs, 1U);
}

TEST_F(WorkerPool, ATaskRunsWhereTheHostsSignalsAreBlocked) {
  sigset_t Blocked;
  sigemptyset(&Blocked);
  Task Work = Task::start([&] { pthread_sigmask(0, nullptr, &Blocked); });
  Work.wait();
  EXPECT_TRUE(Work.done());
  EXPECT_TRUE(sigismember(&Blocked, SIGINT));
}

TEST_F(WorkerPool, ACrashOnAWorkerReachesTheHostsHandler) {
  sigset_t Blocked;
  Task::start([&] { pthread_sigmask(SIG_BLOCK, nullptr, &Blocked); }).wait();
  EXPECT_TRUE(sigismember(&Blocked, SIGINT));
  for (int Crash : {SIGSEGV, SIGBUS, SIGILL, SIGFPE})
    EXPECT_FALSE(sigismember(&Blocked, Crash)) << Crash;
}

TEST_F(WorkerPool, ATaskCanCallOnTheThreadThatFinishesIt) {
  std::latch Begun(1);
  std::thread::id Caller;
  Task Asking = Task::start([&] {
    Begun.count_down();
    EXPECT_TRUE(
        Task::callFinisher([&] { Caller = std::this_thread::get_id(); }));
  });
  Begun.wait();
  Asking.finish();
  EXPECT_EQ(Caller, std::this_thread::get_id());

  Task Forgotten = Task::start(
      [] { EXPECT_FALSE(Task::callFinisher([] { ADD_FAILURE(); })); });
  Forgotten.abandon();
  Forgotten.wait();
}

TEST_F(WorkerPool, FinishCallsIdleWhileItWaits) {
  std::latch Begun(1);
  std::atomic<bool> Idled = false;
  Task Work = Task::start([&] {
    Begun.count_down();
    while (!Idled)
      std::this_thread::yield();
  });
  Begun.wait();
  EXPECT_FALSE(Work.done());
  Work.finish([&] { Idled = true; });
  EXPECT_TRUE(Work.done());
}

TEST_F(WorkerPool, ALazyValueIsMadeOnceAndSoIsAFailure) {
  Lazy<int> Good, Bad;
  std::atomic<int> Made = 0;
  parallelFor(100, [&](size_t) {
    EXPECT_EQ(Must(Good.get([&] { return Expected<int>(++Made); })), 1);
    EXPECT_EQ(failureOf(Bad.get([&]() -> Expected<int> {
                return createStringError(Twine(++Made));
              })),
              "2");
  });
}

TEST_F(WorkerPool, ProgressIsReportedOnlyOnTheWatchingThread) {
  Progress Meter;
  int Reports = 0;
  Meter.watch([&] { ++Reports; });
  Meter.expect(4);
  Task::start([&] { Must(Meter.advance(1)); }).wait();
  EXPECT_EQ(Reports, 0);
  Must(Meter.advance(1));
  EXPECT_EQ(Reports, 1);
  EXPECT_EQ(Meter.fraction(), 0.5);
  Meter.cancel();
  EXPECT_EQ(failureOf(Meter.advance(9)), "interrupted");
  EXPECT_EQ(Meter.fraction(), 1);
}

} // namespace
