#ifndef FASTINDEX_PLUGIN_LLDB_WAITDISPLAY_H
#define FASTINDEX_PLUGIN_LLDB_WAITDISPLAY_H

#include "fastindex/support/Progress.h"

namespace fastindex::plugin {

/// While LLDB's thread waits for a build: shows its progress once it has taken
/// a while, and passes an interrupt on to it.
class WaitDisplay {
public:
  WaitDisplay(llvm::StringRef Path, Progress &Meter, bool Interruptible);
  ~WaitDisplay();

private:
  struct Bars;

  void poll();

  llvm::StringRef Path;
  Progress &Meter;
  bool Interruptible;
  Stopwatch SincePoll, SinceShown;
  std::unique_ptr<Bars> Shown;
};

} // namespace fastindex::plugin

#endif
