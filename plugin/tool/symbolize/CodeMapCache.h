#ifndef FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_CODEMAPCACHE_H
#define FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_CODEMAPCACHE_H

#include "fastindex/support/Settings.h"
#include "fastindex/symbolize/Module.h"
#include <condition_variable>
#include <deque>

namespace fastindex::tool {

/// Has \p Symbols use its code map, if the cache has a fresh one. False if
/// the cache has no place for it.
bool attachCodeMap(Module &Symbols, const Settings &Chosen);

struct CodeMapRequest {
  unsigned Workers = 1;
  /// Lets other users read the file, as far as the umask allows.
  bool Shared = false;
  /// Otherwise it is made even if the cache has a fresh and whole one.
  bool KeepsFresh = true;
};

/// Makes and saves the code map of \p Path. Gives one line that says what was
/// done.
llvm::Expected<std::string>
prepareCodeMap(llvm::StringRef Path, const DebugSearch &Search,
               const Settings &Chosen, CodeMapRequest Asked, Progress &Meter);

/// Makes code maps on one thread while no request is waiting. Never destroy it:
/// the exit is what stops it.
class IdleWriter {
public:
  void add(std::weak_ptr<const Module> Symbols, DebugSearch Search,
           Settings Chosen);
  void setPaused(bool Now);
  bool hasStarted() const { return HasStarted; }

private:
  struct Job {
    std::weak_ptr<const Module> Symbols;
    DebugSearch Search;
    Settings Chosen;
  };

  void run();
  void write(const Job &Next);

  std::mutex Mutex;
  std::condition_variable Changed;
  std::deque<Job> Jobs;
  bool IsPaused = true, HasStarted = false;
};

} // namespace fastindex::tool

#endif
