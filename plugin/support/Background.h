#ifndef FASTINDEX_PLUGIN_SUPPORT_BACKGROUND_H
#define FASTINDEX_PLUGIN_SUPPORT_BACKGROUND_H

#include "fastindex/support/WorkerPool.h"
#include <optional>

namespace fastindex {

/// A result that a pool thread makes ahead of need. A child that was forked
/// meanwhile makes it again, so the work must start afresh at each call. It
/// must also own all that it uses: nobody waits for it when this is destroyed.
template <class T> class Background {
public:
  explicit Background(std::function<T()> Make)
      : Make(std::move(Make)),
        Worker(Task::start([Make = this->Make, Wanted = std::weak_ptr(Result)] {
          if (auto Into = Wanted.lock())
            Into->emplace(Make());
        })) {}
  ~Background() { Worker.abandon(); }
  Background(const Background &) = delete;

  /// Call it once. Takes part in the work, and calls \p Idle while it waits.
  T take(llvm::function_ref<void()> Idle = nullptr) {
    Worker.finish(Idle);
    return Worker.lost() ? Make() : std::move(**Result);
  }

private:
  std::function<T()> Make;
  std::shared_ptr<std::optional<T>> Result =
      std::make_shared<std::optional<T>>();
  Task Worker;
};

} // namespace fastindex

#endif
