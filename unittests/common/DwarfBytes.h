// Puts small DWARF sections together, byte by byte.

#ifndef FASTINDEX_UNITTESTS_COMMON_DWARFBYTES_H
#define FASTINDEX_UNITTESTS_COMMON_DWARFBYTES_H

#include "fastindex/dwarf/Form.h"
#include "fastindex/dwarf/Sections.h"
#include "llvm/Support/LEB128.h"

namespace fastindex::test {

struct ByteWriter {
  bool LittleEndian = true;
  std::vector<uint8_t> Data;

  ByteWriter &number(uint64_t Value, unsigned Size) {
    for (unsigned I = 0; I < Size; ++I)
      Data.push_back(Value >> 8 * (LittleEndian ? I : Size - 1 - I));
    return *this;
  }
  ByteWriter &lebs(std::initializer_list<uint64_t> Values) {
    uint8_t Digits[10];
    for (uint64_t Value : Values)
      bytes({Digits, llvm::encodeULEB128(Value, Digits)});
    return *this;
  }
  ByteWriter &bytes(Bytes More) {
    Data.insert(Data.end(), More.begin(), More.end());
    return *this;
  }
  ByteWriter &text(llvm::StringRef Text) {
    return bytes({Text.bytes_begin(), Text.bytes_end()}).number(0, 1);
  }

  /// A compile unit of \p Dies, with the abbreviations at offset 0.
  ByteWriter &unit(Encoding Params, Bytes Dies) {
    if (Params.OffsetSize == 8)
      number(0xffffffff, 4);
    number(3 + (Params.Version == 5) + Params.OffsetSize + Dies.size(),
           Params.OffsetSize);
    number(Params.Version, 2);
    if (Params.Version == 5)
      lebs({dw::DW_UT_compile, Params.AddressSize});
    number(0, Params.OffsetSize);
    if (Params.Version < 5)
      lebs({Params.AddressSize});
    return bytes(Dies);
  }
};

/// Gives \p File a copy of just that size, so that ASan sees a read past it.
inline void setSection(Sections &File, SectionKind Kind, Bytes Content) {
  auto Copy = std::make_shared<std::vector<uint8_t>>(Content.vec());
  File[Kind] = *Copy;
  File.Owners.push_back(Copy);
}

} // namespace fastindex::test

#endif
