#ifndef FASTINDEX_PLUGIN_LINES_UNITDIES_H
#define FASTINDEX_PLUGIN_LINES_UNITDIES_H

#include "fastindex/dwarf/Ranges.h"
#include "fastindex/lines/Search.h"

namespace fastindex::lines {

using RangeList = llvm::SmallVector<AddressRange, 1>;

/// The DIEs of one unit, with what it takes to read their addresses.
class UnitDies {
public:
  /// For a unit of the main file.
  static llvm::Expected<std::unique_ptr<UnitDies>> open(const UnitTable &File,
                                                        const Unit &U);
  /// For the split unit of this skeleton, which need not outlive it.
  llvm::Expected<std::unique_ptr<UnitDies>>
  openSplit(const UnitTable &File, const Unit &U,
            const SearchRules &Rules) const;

  const UnitReader &reader() const { return *Reader; }

  /// What LLDB's `GetAttributeAddressRanges` gives, in the list's own order.
  llvm::Expected<std::optional<RangeList>> ranges(uint64_t Die) const;
  /// The list that a `DW_AT_ranges` of \p Die names.
  llvm::Expected<RangeList> list(const FormValue &Value, uint64_t Die) const;
  /// None unless it has an address form.
  std::optional<uint64_t> address(const FormValue &Value) const {
    return Lists.Addresses.resolve(Value);
  }

private:
  UnitDies() = default;
  llvm::Error readAbbrevs(const UnitTable &File, const Unit &U);
  llvm::Error readRoot();

  AbbrevTable Abbrevs;
  std::optional<UnitReader> Reader;
  ListSection Lists;
  /// Of a skeleton before DWARF 5, for its split unit.
  uint64_t SplitRangesBase = 0;
};

} // namespace fastindex::lines

#endif
