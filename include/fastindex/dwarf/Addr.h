// .debug_addr: the addresses that a unit names by index.

#ifndef FASTINDEX_DWARF_ADDR_H
#define FASTINDEX_DWARF_ADDR_H

#include "fastindex/dwarf/Form.h"

namespace fastindex {

/// What a linker writes for the address of code that it dropped.
inline uint64_t tombstone(uint8_t AddressSize) {
  return llvm::maxUIntN(uint64_t(8) * AddressSize);
}

struct AddressPool {
  /// From the unit's base to the end of the section.
  Bytes Table;
  uint8_t AddressSize = 8;
  bool LittleEndian = true;

  std::optional<uint64_t> at(uint64_t Index) const {
    if (Index >= Table.size())
      return std::nullopt;
    Cursor In(Table, Index * AddressSize, LittleEndian);
    uint64_t Address = In.sized(AddressSize);
    return In.failed() ? std::nullopt : std::optional(Address);
  }

  /// None unless \p Value has an address form.
  std::optional<uint64_t> resolve(const FormValue &Value) const {
    switch (Value.Form) {
    case dw::DW_FORM_addr:
      return Value.Number;
    case dw::DW_FORM_addrx:
    case dw::DW_FORM_addrx1:
    case dw::DW_FORM_addrx2:
    case dw::DW_FORM_addrx3:
    case dw::DW_FORM_addrx4:
    case dw::DW_FORM_GNU_addr_index:
      return at(Value.Number);
    case dw::DW_FORM_LLVM_addrx_offset:
      if (std::optional<uint64_t> Base = at(Value.Number))
        return *Base + Cursor(Value.Block, 0, LittleEndian).u32();
      return std::nullopt;
    default:
      return std::nullopt;
    }
  }
};

} // namespace fastindex

#endif
