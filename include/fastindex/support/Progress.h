#ifndef FASTINDEX_SUPPORT_PROGRESS_H
#define FASTINDEX_SUPPORT_PROGRESS_H

#include "llvm/Support/Error.h"
#include <atomic>
#include <chrono>
#include <functional>
#include <thread>

namespace fastindex {

/// How far a build has come, and the way to cancel it. Thread-safe.
class Progress {
public:
  void expect(uint64_t Work) { Total += Work; }
  /// Records finished work. Fails once the build is cancelled.
  llvm::Error advance(uint64_t Work);
  /// From 0 to 1.
  double fraction() const;

  void cancel() { Cancelled = true; }
  bool cancelled() const { return Cancelled; }

  /// Has \p Callback run between pieces of work, only ever on the calling
  /// thread: a host may not allow its API on ours. Null stops it.
  void watch(std::function<void()> Callback);
  /// Runs the callback, if this thread is the one that watches.
  void poll();

private:
  std::atomic<uint64_t> Done = 0, Total = 0;
  std::atomic<bool> Cancelled = false;
  std::atomic<std::thread::id> Watcher;
  std::function<void()> OnProgress;
};

class Stopwatch {
public:
  double seconds() const {
    return std::chrono::duration<double>(Clock::now() - Start).count();
  }
  /// The seconds so far; starts again.
  double lap() {
    double Seconds = seconds();
    Start = Clock::now();
    return Seconds;
  }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point Start = Clock::now();
};

} // namespace fastindex

#endif
