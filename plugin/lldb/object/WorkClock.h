#ifndef FASTINDEX_PLUGIN_LLDB_OBJECT_WORKCLOCK_H
#define FASTINDEX_PLUGIN_LLDB_OBJECT_WORKCLOCK_H

#include "fastindex/support/Progress.h"
#include "lldb/contract/Host.h"
#include <mutex>

namespace fastindex::plugin {

/// The time of our work for one module, wherever and whenever it is done. It
/// goes into LLDB's statistics at once, under the counter that stock's time for
/// the same job goes to. Thread-safe.
class WorkClock {
public:
  enum class Work : uint8_t {
    // These are LLDB's index time.
    Index,
    Inflating,
    LateNames,
    Lookups,
    // These are its parse time.
    AddressMap,
    DieTables,
    LineTables,
    LineSearch,
  };

  /// Timers of one thread must not overlap.
  class Timer {
  public:
    Timer(WorkClock &Clock, Work Kind) : Clock(Clock), Kind(Kind) {}
    ~Timer() { Clock.add(Kind, Watch.seconds()); }

  private:
    WorkClock &Clock;
    Work Kind;
    Stopwatch Watch;
  };

  /// While it lives, a thread of LLDB's waits for us. Only the outermost
  /// counts.
  class HoldUp {
  public:
    explicit HoldUp(WorkClock &Clock);
    ~HoldUp();

  private:
    WorkClock &Clock;
    Stopwatch Watch;
  };

  struct Reading {
    double operator[](Work Kind) const { return Seconds[size_t(Kind)]; }
    double indexSeconds() const;
    double parseSeconds() const;

    std::array<double, size_t(Work::LineSearch) + 1> Seconds = {};
    double HeldUp = 0;
  };

  void add(Work Kind, double Seconds);
  Reading read() const;

  /// Time from before these is reported then.
  void reportTo(Statistics &Counters, FileHandle File);
  void reportTo(IndexHandle Index);
  /// Call it before the host destroys those.
  void stopReporting();

private:
  void report();

  mutable std::mutex Mutex;
  Reading Sums;
  Statistics *Counters = nullptr;
  FileHandle File{};
  std::optional<IndexHandle> Index;
  uint64_t IndexReported = 0, ParseReported = 0;
};

} // namespace fastindex::plugin

#endif
