#include "lldb/module/WaitDisplay.h"
#include "fastindex/support/Text.h"
#include "llvm/Support/Path.h"

namespace fastindex::plugin {

static constexpr double PollEvery = 0.01, ShowEvery = 0.1;

WaitDisplay::WaitDisplay(Debuggers &User, llvm::StringRef Path, Progress &Meter,
                         bool Interruptible)
    : User(User), Path(Path), Meter(Meter), Interruptible(Interruptible) {
  Meter.watch([this] { poll(); });
}

WaitDisplay::~WaitDisplay() { Meter.watch(nullptr); }

void WaitDisplay::poll() {
  if (SincePoll.seconds() < PollEvery)
    return;
  SincePoll.lap();
  if (Interruptible && User.isInterrupted())
    Meter.cancel();
  if (SinceShown.seconds() < ShowEvery)
    return;
  SinceShown.lap();
  if (!Shown)
    Shown = User.showProgress(printable(llvm::sys::path::filename(Path)));
  Shown->show(Meter.fraction());
}

} // namespace fastindex::plugin
