#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ABI_VTABLE_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ABI_VTABLE_H

#include "lldb/host/abi/Memory.h"
#include "llvm/Support/Error.h"
#include <array>

namespace fastindex::plugin {

/// `this` and the argument registers. No method that we replace takes more, so
/// one signature forwards them all.
using Arguments = std::array<Word, 6>;

/// The two registers in which a method returns its result.
struct Returned {
  Returned(Word First = 0) : First(First) {}
  operator Word() const { return First; }

  Word First, Second = 0;
};

/// The vtable of a class in the loaded liblldb.
class VTable {
public:
  VTable() = default;
  /// Empty unless \p Vptr is that of an object of liblldb's.
  explicit VTable(Word Vptr);

  size_t size() const { return Slots ? Copy.size() - HeaderWords : 0; }
  Word original(unsigned Slot) const { return Copy[HeaderWords + Slot]; }
  Returned call(unsigned Slot, const Arguments &Args) const {
    return std::apply(
        asPointer<Returned(Word, Word, Word, Word, Word, Word)>(original(Slot)),
        Args);
  }

  /// The vptr of LLDB's objects.
  Word live() const { return asWord(Slots); }
  /// A vptr under which every method is LLDB's own.
  Word pristine() const { return asWord(&Copy[HeaderWords]); }
  /// Whether \p Object is of just this class.
  bool isOf(const void *Object) const {
    return *static_cast<const Word *>(Object) == live();
  }

  bool isReplaced(unsigned Slot) const { return Slots[Slot] != original(Slot); }
  llvm::Error replace(unsigned Slot, Word Function) const;

private:
  /// The offset to the top, and the RTTI.
  static constexpr size_t HeaderWords = 2;

  Word *Slots = nullptr;
  std::vector<Word> Copy;
};

} // namespace fastindex::plugin

#endif
