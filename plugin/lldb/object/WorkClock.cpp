#include "lldb/object/WorkClock.h"
#include <numeric>

namespace fastindex::plugin {

static thread_local unsigned HoldUps = 0;

WorkClock::HoldUp::HoldUp(WorkClock &Clock) : Clock(Clock) { ++HoldUps; }

WorkClock::HoldUp::~HoldUp() {
  if (--HoldUps)
    return;
  std::lock_guard Lock(Clock.Mutex);
  Clock.Sums.HeldUp += Watch.seconds();
}

static constexpr size_t FirstOfParsing = size_t(WorkClock::Work::AddressMap);

double WorkClock::Reading::indexSeconds() const {
  return std::accumulate(Seconds.begin(), Seconds.begin() + FirstOfParsing,
                         0.0);
}

double WorkClock::Reading::parseSeconds() const {
  return std::accumulate(Seconds.begin() + FirstOfParsing, Seconds.end(), 0.0);
}

void WorkClock::report() {
  // LLDB counts whole microseconds, and many a lookup takes less.
  auto TakeNew = [](double Seconds, uint64_t &Reported) {
    auto Now = uint64_t(Seconds * 1e6);
    return Now - std::exchange(Reported, Now);
  };
  if (!Counters)
    return;
  Counters->addParseTime(File, TakeNew(Sums.parseSeconds(), ParseReported));
  if (Index)
    Counters->addIndexTime(*Index, TakeNew(Sums.indexSeconds(), IndexReported));
}

void WorkClock::add(Work Kind, double Seconds) {
  std::lock_guard Lock(Mutex);
  Sums.Seconds[size_t(Kind)] += Seconds;
  report();
}

WorkClock::Reading WorkClock::read() const {
  std::lock_guard Lock(Mutex);
  return Sums;
}

void WorkClock::reportTo(Statistics &NewCounters, FileHandle NewFile) {
  std::lock_guard Lock(Mutex);
  Counters = &NewCounters;
  File = NewFile;
  report();
}

void WorkClock::reportTo(IndexHandle NewIndex) {
  std::lock_guard Lock(Mutex);
  Index = NewIndex;
  report();
}

void WorkClock::stopReporting() {
  std::lock_guard Lock(Mutex);
  Counters = nullptr;
}

} // namespace fastindex::plugin
