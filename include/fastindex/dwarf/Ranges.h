// .debug_ranges and .debug_rnglists.

#ifndef FASTINDEX_DWARF_RANGES_H
#define FASTINDEX_DWARF_RANGES_H

#include "fastindex/dwarf/Addr.h"

namespace fastindex {

struct AddressRange {
  uint64_t Low = 0, High = 0;

  bool contains(uint64_t Address) const {
    return Low <= Address && Address < High;
  }
};

/// The offsets of a list section follow its header.
inline uint64_t listHeaderSize(Encoding Params) {
  return Params.OffsetSize == 8 ? 20 : 12;
}

/// One unit's view of a section of range lists or location lists.
struct ListSection {
  Bytes Data;
  /// The unit's table of list offsets; before DWARF 5, what offsets count from.
  uint64_t Base = 0;
  Encoding Params;
  uint64_t BaseAddress = 0;
  AddressPool Addresses;

  /// A cursor at the list that an attribute names.
  Cursor open(const FormValue &Value) const;
};

/// Appends the ranges of a list, but for those of dropped code. False if the
/// list is damaged.
bool readRanges(const ListSection &Lists, const FormValue &Value,
                llvm::SmallVectorImpl<AddressRange> &Out);

} // namespace fastindex

#endif
