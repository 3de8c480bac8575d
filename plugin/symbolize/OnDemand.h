#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_ONDEMAND_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_ONDEMAND_H

#include "fastindex/support/Lazy.h"
#include "fastindex/symbolize/DebugInfo.h"
#include <map>

namespace fastindex {

/// For a value whose making cannot fail.
template <class T, class Maker> const T &ensure(Lazy<T> &Slot, Maker Make) {
  return llvm::cantFail(
      Slot.get([&]() -> llvm::Expected<T> { return Make(); }));
}

/// Null if the making failed, which becomes one warning of \p Program.
template <class T, class Maker>
const T *ensureOrWarn(Lazy<std::unique_ptr<T>> &Slot, const DebugInfo &Program,
                      Maker Make) {
  auto MakeOrWarn = [&] {
    std::unique_ptr<T> Made;
    Program.warn(llvm::Expected<std::unique_ptr<T>>(Make()).moveInto(Made));
    return Made;
  };
  return ensure(Slot, MakeOrWarn).get();
}

/// A slot for each key, so that different keys are made side by side.
template <class Key, class T> class LazyMap {
public:
  Lazy<std::unique_ptr<T>> &operator[](const Key &Wanted) {
    std::lock_guard Held(Mutex);
    return Slots[Wanted];
  }
  std::vector<Key> keys() {
    std::lock_guard Held(Mutex);
    std::vector<Key> All;
    llvm::append_range(All, llvm::make_first_range(Slots));
    return All;
  }

private:
  std::mutex Mutex;
  std::map<Key, Lazy<std::unique_ptr<T>>> Slots;
};

} // namespace fastindex

#endif
