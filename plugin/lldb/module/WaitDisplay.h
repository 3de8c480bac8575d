#ifndef FASTINDEX_PLUGIN_LLDB_MODULE_WAITDISPLAY_H
#define FASTINDEX_PLUGIN_LLDB_MODULE_WAITDISPLAY_H

#include "fastindex/support/Progress.h"
#include "lldb/contract/Host.h"

namespace fastindex::plugin {

/// While LLDB's thread waits for a build: shows its progress once it has taken
/// a while, and passes an interrupt on to it.
class WaitDisplay {
public:
  WaitDisplay(Debuggers &User, llvm::StringRef Path, Progress &Meter,
              bool Interruptible);
  ~WaitDisplay();

private:
  void poll();

  Debuggers &User;
  llvm::StringRef Path;
  Progress &Meter;
  bool Interruptible;
  Stopwatch SincePoll, SinceShown;
  std::unique_ptr<ProgressBar> Shown;
};

} // namespace fastindex::plugin

#endif
