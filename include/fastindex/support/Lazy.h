#ifndef FASTINDEX_SUPPORT_LAZY_H
#define FASTINDEX_SUPPORT_LAZY_H

#include "llvm/Support/Error.h"
#include <mutex>

namespace fastindex {

/// A value that the first thread to ask makes. A failure is kept too.
template <class T> class Lazy {
public:
  /// \p Make returns `llvm::Expected<T>`.
  template <class Maker> llvm::Expected<const T &> get(Maker Make) {
    std::call_once(Once, [&] {
      if (llvm::Expected<T> Made = Make())
        Value = std::make_unique<T>(std::move(*Made));
      else
        Failure = std::make_unique<std::string>(toString(Made.takeError()));
    });
    if (!Value)
      return llvm::createStringError(*Failure);
    return *Value;
  }

private:
  std::once_flag Once;
  // Out of line, so that an array of values that nobody asks for is small.
  std::unique_ptr<T> Value;
  std::unique_ptr<std::string> Failure;
};

} // namespace fastindex

#endif
