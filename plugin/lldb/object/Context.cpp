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

bool Context::takeReadAhead(uint64_t Size) {
  // The tables take about one and a half times as much.
  uint64_t Memory = uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if ((ReadAheadTaken += Size) <= std::min<uint64_t>(512 << 20, Memory / 32))
    return true;
  returnReadAhead(Size);
  return false;
}

} // namespace fastindex::plugin
