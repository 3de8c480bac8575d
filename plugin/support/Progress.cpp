#include "fastindex/support/Progress.h"

using namespace llvm;

namespace fastindex {

Error Progress::advance(uint64_t Work) {
  Done += Work;
  poll();
  if (Cancelled)
    return createStringError(std::errc::operation_canceled, "interrupted");
  return Error::success();
}

double Progress::fraction() const {
  auto Expected = static_cast<double>(Total);
  return Expected ? std::min(1.0, static_cast<double>(Done) / Expected) : 0;
}

void Progress::watch(std::function<void()> Callback) {
  Watcher = Callback ? std::this_thread::get_id() : std::thread::id();
  OnProgress = std::move(Callback);
}

void Progress::poll() {
  if (Watcher.load() == std::this_thread::get_id())
    OnProgress();
}

} // namespace fastindex
