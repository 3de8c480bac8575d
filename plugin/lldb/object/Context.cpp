#include "lldb/object/Context.h"
#include "fastindex/support/WorkerPool.h"
#include <unistd.h>

namespace fastindex::plugin {

Context::Context(const Host &Lldb, Features &Switches, const Settings &Chosen)
    : Lldb(Lldb), Switches(Switches) {
  changeSettings(Chosen);
}

std::shared_ptr<const Settings> Context::settings() const {
  std::lock_guard Lock(Mutex);
  return Chosen;
}

void Context::changeSettings(const Settings &New) {
  std::lock_guard Lock(Mutex);
  Chosen = std::make_shared<Settings>(New);
  Switches.choose(New);
  setThreadLimit(New.Threads);
}

uint64_t Context::takeReadAhead(uint64_t Size) {
  // The tables take about twice as much, and stock has them all. So a large
  // module gets only a part.
  constexpr uint64_t WholeUpTo = 32 << 20, Share = 8, Most = 512 << 20;
  uint64_t Memory = uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  std::lock_guard Lock(Mutex);
  uint64_t Granted = std::min({Size, std::max(WholeUpTo, Size / Share),
                               std::min(Most, Memory / 32) - ReadAheadTaken});
  ReadAheadTaken += Granted;
  return Granted;
}

void Context::returnReadAhead(uint64_t Size) {
  std::lock_guard Lock(Mutex);
  ReadAheadTaken -= Size;
}

} // namespace fastindex::plugin
