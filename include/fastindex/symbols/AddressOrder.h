#ifndef FASTINDEX_SYMBOLS_ADDRESSORDER_H
#define FASTINDEX_SYMBOLS_ADDRESSORDER_H

#include "fastindex/symbols/FrameIndex.h"
#include "fastindex/symbols/Symbol.h"

namespace fastindex::symbols {

struct SectionSpan {
  uint64_t Address = 0, Size = 0;
  uint32_t Number = 0;

  bool contains(uint64_t At) const {
    return At >= Address && At < Address + Size;
  }
};

struct SectionLayout {
  /// By section number.
  std::vector<uint64_t> Addresses;
  /// A symbol without a size ends with the one of these that it is in. Sorted.
  std::vector<SectionSpan> Bounds;
  /// An FDE belongs to the first of these that has its address.
  std::vector<SectionSpan> Homes;
};

/// LLDB's index of symbols by address. Making it gives each symbol without a
/// size the distance to the next, so the result depends on when symbols are
/// added. The steps here are those of LLDB, in its order.
class AddressOrder {
public:
  struct Entry {
    uint64_t Address, Size;
    uint32_t Symbol;
  };

  AddressOrder(std::vector<Symbol> &Symbols, const SectionLayout &Layout)
      : Symbols(Symbols), Layout(Layout) {}

  /// Adds a nameless symbol for each FDE at whose address none begins.
  void addFrames(llvm::ArrayRef<Frame> Frames);
  /// Adds \p Nameless, unless a symbol contains \p Address.
  void addEntryPoint(uint64_t Address, Symbol Nameless);
  std::vector<Entry> finish();

private:
  /// Takes in the symbols that were added since the last call.
  void update();
  void settle(llvm::MutableArrayRef<Entry> Run, const Entry *Next);
  uint64_t roomAt(uint64_t Address, const Entry *Next) const;

  std::vector<Symbol> &Symbols;
  const SectionLayout &Layout;
  std::vector<Entry> Entries;
  size_t Known = 0;
};

} // namespace fastindex::symbols

#endif
