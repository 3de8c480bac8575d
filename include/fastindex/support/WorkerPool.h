// The process-wide pool. A thread that asks for parallel work takes part in it,
// and pool threads join when they are free, so nothing waits for a free thread
// and nested use cannot deadlock. A forked child starts with an empty pool.

#ifndef FASTINDEX_SUPPORT_WORKERPOOL_H
#define FASTINDEX_SUPPORT_WORKERPOOL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <functional>
#include <memory>

namespace fastindex {

/// The most threads that work on one loop. Zero means one for each core.
void setThreadLimit(unsigned Threads);
unsigned threadLimit();

/// Calls \p Body for each item below \p Items, handed out in order. Calls that
/// overlap in time have different worker numbers, all below \p Workers.
void parallelFor(size_t Items, unsigned Workers,
                 llvm::function_ref<void(size_t Item, unsigned Worker)> Body);
void parallelFor(size_t Items, llvm::function_ref<void(size_t Item)> Body);

/// Like parallelFor, but stops at a failure and returns that of the lowest
/// item, so the error does not depend on timing.
llvm::Error
parallelTry(size_t Items, unsigned Workers,
            llvm::function_ref<llvm::Error(size_t Item, unsigned Worker)> Body);

/// The CPU time of some work, divided so as to tell what more cores would give.
struct CpuSeconds {
  /// Outside the loops that may use several threads, and inside them.
  double Serial = 0, Parallel = 0;
  /// Of Parallel, each loop's longest item: no number of cores shortens it.
  double LongestItems = 0;

  /// Runs \p Work and adds its time. A loop inside a loop is part of its item.
  void measure(llvm::function_ref<void()> Work);
};

struct TaskState;

/// Work that runs on a pool thread, which takes no signal but that of a crash.
class Task {
public:
  Task() = default;
  static Task start(std::function<void()> Body);

  /// Returns when the task is done. Runs it here if it has not begun, and
  /// otherwise joins its loops. Calls \p Idle now and then while it sleeps.
  void finish(llvm::function_ref<void()> Idle = nullptr) const;
  /// Like finish, but leaves the work to a pool thread if there can be one.
  void wait() const;
  bool done() const;
  /// It was running when the process forked, and this is the child. It counts
  /// as done, and what it was making must not be used.
  bool lost() const;

  /// Has the thread that finishes the calling task run \p Work, and waits for
  /// that. False if the task is abandoned instead. Outside a task, runs it
  /// here.
  static bool callFinisher(llvm::function_ref<void()> Work);
  /// Says that nobody will finish the task.
  void abandon() const;

private:
  std::shared_ptr<TaskState> State;
};

} // namespace fastindex

#endif
