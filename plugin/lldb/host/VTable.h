#ifndef FASTINDEX_PLUGIN_LLDB_HOST_VTABLE_H
#define FASTINDEX_PLUGIN_LLDB_HOST_VTABLE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace fastindex::plugin {

/// An integer or pointer argument.
using Word = uintptr_t;
/// `this` and the argument registers. No method that we replace takes more, so
/// one signature forwards them all.
using Arguments = std::array<Word, 6>;
using VirtualFunction = Word (*)(Word, Word, Word, Word, Word, Word);

template <class T> T *asPointer(Word Value) {
  return reinterpret_cast<T *>(Value); // NOLINT(performance-no-int-to-ptr)
}
template <class T> Word asWord(T *Pointer) {
  return reinterpret_cast<Word>(Pointer);
}

/// Tries the memory through the kernel, which reports a fault and lives.
bool isReadable(const void *Address, size_t Size);

/// The `.bss` of the library that has the address \p InLibrary.
llvm::ArrayRef<Word> zeroedDataOf(const void *InLibrary);

/// The vtable of a class in the loaded liblldb.
class VTable {
public:
  /// Goes from each mangled class name to its RTTI and on to its vtable, which
  /// works in stripped builds. \p InLibrary is any address in liblldb. A class
  /// that has no vtable there, or several, gets an empty one.
  static std::vector<VTable> find(const void *InLibrary,
                                  llvm::ArrayRef<llvm::StringRef> Classes);
  /// The first slots of one that the process exports. Empty if it does not.
  static VTable exported(const char *Symbol, size_t Size);

  size_t size() const { return Slots ? Copy.size() - HeaderWords : 0; }
  Word original(unsigned Slot) const { return Copy[HeaderWords + Slot]; }
  Word call(unsigned Slot, const Arguments &Args) const {
    return std::apply(
        asPointer<Word(Word, Word, Word, Word, Word, Word)>(original(Slot)),
        Args);
  }

  /// The vptr of LLDB's objects.
  Word live() const { return asWord(Slots); }
  /// A vptr under which every method is LLDB's own.
  Word pristine() const { return asWord(&Copy[HeaderWords]); }

  llvm::Error replace(unsigned Slot, Word Function) const;

private:
  /// The offset to the top, and the RTTI.
  static constexpr size_t HeaderWords = 2;

  Word *Slots = nullptr;
  std::vector<Word> Copy;
};

} // namespace fastindex::plugin

#endif
