#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ABI_RAWVECTOR_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ABI_RAWVECTOR_H

#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace fastindex::plugin {

/// A `std::vector` of any C++ library: each has these three pointers, and takes
/// its memory from `malloc`.
template <class T> struct RawVector {
  T *Begin = nullptr, *End = nullptr, *Capacity = nullptr;

  /// Owns nothing, and so is only for the host to read.
  static RawVector viewOf(llvm::ArrayRef<T> Items) {
    auto *First = const_cast<T *>(Items.data());
    return {First, First + Items.size(), First + Items.size()};
  }
  /// Exchanges the contents with those of a vector of ours.
  void swap(std::vector<T> &Ours) {
    static_assert(sizeof(Ours) == sizeof(*this));
    std::swap_ranges(reinterpret_cast<char *>(this),
                     reinterpret_cast<char *>(this + 1),
                     reinterpret_cast<char *>(&Ours));
  }

  /// Safe while the pointers are unproved.
  llvm::ArrayRef<T> items() const {
    return {Begin, (reinterpret_cast<uintptr_t>(End) -
                    reinterpret_cast<uintptr_t>(Begin)) /
                       sizeof(T)};
  }
};

} // namespace fastindex::plugin

#endif
