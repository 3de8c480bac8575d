// Line tables, and units that have nothing else.

#ifndef FASTINDEX_UNITTESTS_COMMON_LINEBYTES_H
#define FASTINDEX_UNITTESTS_COMMON_LINEBYTES_H

#include "common/DwarfBytes.h"

namespace fastindex::test {

/// A DWARF 4 table. File numbers start at 1.
struct LineProgram : ByteWriter {
  std::vector<std::string> Files = {"main.c"};
  uint8_t InstructionSize = 1, PerInstruction = 1, LineRange = 14;
  int8_t LineBase = -5;
  std::vector<uint8_t> OperandCounts = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};

  /// A sequence of one row.
  LineProgram &row(uint64_t Address, unsigned File, unsigned Line) {
    lebs({0, 9, dw::DW_LNE_set_address}).number(Address, 8);
    lebs({dw::DW_LNS_set_file, File, dw::DW_LNS_advance_line});
    // The second byte keeps the number positive.
    number(0x80 | ((Line - 1) & 0x7f), 1).number((Line - 1) >> 7, 1);
    lebs({dw::DW_LNS_copy, dw::DW_LNS_advance_pc, 4});
    lebs({0, 1, dw::DW_LNE_end_sequence});
    return *this;
  }

  std::vector<uint8_t> table() const {
    ByteWriter Header, Whole;
    Header.bytes({InstructionSize, PerInstruction, 1, uint8_t(LineBase),
                  LineRange, uint8_t(OperandCounts.size() + 1)});
    Header.bytes(OperandCounts).lebs({0});
    for (const std::string &Name : Files)
      Header.text(Name).lebs({0, 0, 0});
    Header.lebs({0});
    Whole.number(6 + Header.Data.size() + Data.size(), 4).number(4, 2);
    return Whole.number(Header.Data.size(), 4)
        .bytes(Header.Data)
        .bytes(Data)
        .Data;
  }
};

inline Sections unitsWithLines(llvm::ArrayRef<LineProgram> Programs) {
  ByteWriter Abbrevs, Info, Lines;
  Abbrevs.lebs({1, dw::DW_TAG_compile_unit, 0, dw::DW_AT_stmt_list,
                dw::DW_FORM_sec_offset, 0, 0, 0});
  for (const LineProgram &Each : Programs) {
    Info.unit({}, ByteWriter().lebs({1}).number(Lines.Data.size(), 4).Data);
    Lines.bytes(Each.table());
  }
  Sections File{"program"};
  setSection(File, SectionKind::Abbrev, Abbrevs.Data);
  setSection(File, SectionKind::Info, Info.Data);
  setSection(File, SectionKind::Line, Lines.Data);
  return File;
}

} // namespace fastindex::test

#endif
