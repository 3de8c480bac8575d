// Puts llvm::Error and llvm::Expected in terms that GoogleTest can compare.

#ifndef FASTINDEX_UNITTESTS_COMMON_ERRORS_H
#define FASTINDEX_UNITTESTS_COMMON_ERRORS_H

#include "llvm/Support/Error.h"
#include <gmock/gmock.h>

namespace fastindex::test {

/// The message; empty for success.
inline std::string failureOf(llvm::Error E) { return toString(std::move(E)); }
template <class T> std::string failureOf(llvm::Expected<T> Value) {
  return failureOf(Value.takeError());
}

/// Ends the run, with the message, on a failure.
inline const llvm::ExitOnError Must("unexpected failure: ");

} // namespace fastindex::test

#endif
