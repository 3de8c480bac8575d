// Looking at memory whose layout is not yet proved, without faulting.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ABI_MEMORY_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ABI_MEMORY_H

#include "llvm/ADT/SmallVector.h"
#include <cstdint>

namespace fastindex::plugin {

/// An integer or pointer argument.
using Word = uintptr_t;

template <class T> T *asPointer(Word Value) {
  return reinterpret_cast<T *>(Value); // NOLINT(performance-no-int-to-ptr)
}
template <class T> Word asWord(T *Pointer) {
  return reinterpret_cast<Word>(Pointer);
}
template <class T> T &field(Word Object, size_t Offset) {
  return *asPointer<T>(Object + Offset);
}

/// An SB object starts with the pointer to what it wraps. That is how we get
/// objects whose constructors liblldb hides.
template <class Private, class Wrapper> Private &unwrap(Wrapper &Public) {
  return **reinterpret_cast<Private **>(&Public);
}

/// Tries the memory through the kernel, which reports a fault and lives.
bool isReadable(const void *Address, size_t Size);
/// Up to \p Count words of \p Object: as many as can be read.
llvm::SmallVector<Word, 0> peek(Word Object, size_t Count);
/// Zero where nothing can be read.
Word wordAt(Word Object, size_t Index);

/// While it lives, those three share one pipe on this thread, where each would
/// otherwise make its own.
class ManyPeeks {
public:
  ManyPeeks();
  ~ManyPeeks();
  ManyPeeks(const ManyPeeks &) = delete;

  /// Gives the number of bytes that could be read.
  size_t copy(Word From, char *Into, size_t Size) const;

private:
  int Ends[2] = {-1, -1};
  const ManyPeeks *Outer;
};

} // namespace fastindex::plugin

#endif
