#include "lldb/WaitDisplay.h"
#include "fastindex/support/Text.h"
#include "lldb/API/SBDebugger.h"
#include "lldb/Session.h"
#include "llvm/Support/Path.h"
#include <list>
#if FASTINDEX_LLDB >= 20
#include "lldb/API/SBProgress.h"
#endif

namespace fastindex::plugin {

static constexpr double PollEvery = 0.01, ShowEvery = 0.1;

static void
forEachDebugger(llvm::function_ref<void(lldb::SBDebugger &)> Visit) {
  for (uint64_t Id : session::debuggers())
    if (auto Debugger =
            lldb::SBDebugger::FindDebuggerWithID(static_cast<int>(Id)))
      Visit(Debugger);
}

#if FASTINDEX_LLDB >= 20
struct WaitDisplay::Bars {
  explicit Bars(const std::string &Name) : Name(Name) {
    forEachDebugger([&](lldb::SBDebugger &Debugger) {
      All.emplace_back("fastindex: indexing", Name.c_str(), 100, Debugger);
    });
  }
  /// Reaching 100 would end the bar, so that is left to its destructor.
  void show(double Fraction) {
    auto Now = static_cast<uint64_t>(Fraction * 99);
    if (Now <= Percent)
      return;
    // LLDB 20 aborts on a null description.
    for (lldb::SBProgress &Bar : All)
      Bar.Increment(Now - Percent, Name.c_str());
    Percent = Now;
  }

  std::string Name;
  std::list<lldb::SBProgress> All;
  uint64_t Percent = 0;
};
#else
/// LLDB 19 gives a plugin no way to report progress.
struct WaitDisplay::Bars {
  explicit Bars(const std::string &) {}
  void show(double) {}
};
#endif

WaitDisplay::WaitDisplay(llvm::StringRef Path, Progress &Meter,
                         bool Interruptible)
    : Path(Path), Meter(Meter), Interruptible(Interruptible) {
  Meter.watch([this] { poll(); });
}

WaitDisplay::~WaitDisplay() { Meter.watch(nullptr); }

void WaitDisplay::poll() {
  if (SincePoll.seconds() < PollEvery)
    return;
  SincePoll.lap();
  if (Interruptible)
    forEachDebugger([&](lldb::SBDebugger &Debugger) {
      if (sdk::isInterrupted(Debugger))
        Meter.cancel();
    });
  if (SinceShown.seconds() < ShowEvery)
    return;
  SinceShown.lap();
  if (!Shown)
    Shown = std::make_unique<Bars>(printable(llvm::sys::path::filename(Path)));
  Shown->show(Meter.fraction());
}

} // namespace fastindex::plugin
