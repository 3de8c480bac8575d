#include "fastindex/dwarf/LineTable.h"
#include "common/Errors.h"
#include "common/LineBytes.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugLine.h"
#include <random>

using namespace llvm;
using namespace llvm::dwarf;
using namespace fastindex;
using namespace fastindex::test;

namespace {

using Fields = std::array<uint64_t, 5>;

template <class Row> Fields fieldsOf(uint64_t Address, const Row &R) {
  return {Address, R.Line, R.Column, R.File, R.Discriminator};
}

LineHeader parseHeader(const Sections &File) {
  return Must(LineHeader::parse(File, 0, [](const FormValue &Value) {
    return reinterpret_cast<const char *>(Value.Block.data());
  }));
}

std::vector<Fields> ourRows(const Sections &File) {
  std::vector<Fields> Rows;
  std::vector<uint32_t> LastLines(300);
  LineTable::survey(parseHeader(File), /*HasCodeAtZero=*/true, LastLines,
                    SmallVector<bool>(LastLines.size(), true),
                    [&](const LineRow &Row, bool) {
                      Rows.push_back(fieldsOf(Row.Address, Row));
                    });
  return Rows;
}

std::vector<Fields> llvmRows(const Sections &File) {
  auto Context =
      DWARFContext::create(StringMap<std::unique_ptr<MemoryBuffer>>(), 8);
  DWARFDataExtractor Data(File[SectionKind::Line], /*IsLittleEndian=*/true, 8);
  DWARFDebugLine::LineTable Table;
  uint64_t Offset = 0;
  Must(Table.parse(Data, &Offset, *Context, nullptr, consumeError));
  std::vector<Fields> Rows;
  for (const DWARFDebugLine::Row &Row : Table.Rows)
    Rows.push_back(fieldsOf(Row.Address.Address, Row));
  return Rows;
}

/// Every opcode, under a header that may contradict the standard.
LineProgram unusualProgram(std::mt19937 &Random) {
  LineProgram P;
  P.InstructionSize = 1 + Random() % 4;
  P.PerInstruction = Random() % 4 ? 1 : 1 + Random() % 3;
  P.LineRange = 1 + Random() % 20;
  P.LineBase = int8_t(-int(Random() % 8));
  P.OperandCounts.resize(Random() % 3 ? 12 : 9 + Random() % 8);
  for (uint8_t &Count : P.OperandCounts)
    Count = Random() % 3;
  for (int Step = 0; Step < 80; ++Step) {
    uint8_t Opcode = Random() % 3 ? Random() % 18 : Random();
    P.number(Opcode, 1);
    if (Opcode > P.OperandCounts.size())
      continue;
    if (Opcode == DW_LNS_extended_op) {
      switch (Random() % 4) {
      case 0:
        P.lebs({9, DW_LNE_set_address}).number(Random(), 8);
        break;
      case 1:
        P.lebs({3, DW_LNE_set_discriminator, Random() % 99, 0});
        break;
      case 2:
        P.lebs({3}).bytes({DW_LNE_lo_user, 1, 2});
        break;
      default:
        P.lebs({1, DW_LNE_end_sequence});
      }
    } else if (Opcode == DW_LNS_fixed_advance_pc) {
      P.number(Random(), 2);
    } else if (Opcode > DW_LNS_set_isa) {
      for (int Left = P.OperandCounts[Opcode - 1]; Left; --Left)
        P.lebs({Random()});
    } else if (Opcode == DW_LNS_set_isa ||
               (Opcode >= DW_LNS_advance_pc && Opcode <= DW_LNS_set_column)) {
      P.lebs({Random() % 300});
    }
  }
  P.lebs({0, 1, DW_LNE_end_sequence});
  return P;
}

TEST(LineTable, ReadsUnusualProgramsAsLlvmDoes) {
  std::mt19937 Random(1);
  size_t Rows = 0;
  for (int Round = 0; Round < 500; ++Round) {
    Sections File = unitsWithLines(unusualProgram(Random));
    std::vector<Fields> Expected = llvmRows(File);
    ASSERT_EQ(ourRows(File), Expected) << "round " << Round;
    Rows += Expected.size();
  }
  EXPECT_GT(Rows, 10000U);
}

TEST(LineTable, FindsEachRowOfALongSequenceAndNoneOutside) {
  LineProgram P;
  P.lebs({0, 9, DW_LNE_set_address}).number(0x1000, 8);
  for (int Row = 0; Row < 100; ++Row)
    P.lebs({DW_LNS_copy, DW_LNS_advance_pc, 2, DW_LNS_advance_line, 1});
  P.lebs({0, 1, DW_LNE_end_sequence});
  Sections File = unitsWithLines(P);
  LineHeader Header = parseHeader(File);
  LineTable Table(Header, [](uint64_t) { return LineTable::NoSection; });
  for (uint64_t Offset = 0; Offset < 200; ++Offset)
    EXPECT_EQ(Table.find(0x1000 + Offset, 0).value_or(LineRow{.Line = 0}).Line,
              1 + Offset / 2);
  EXPECT_FALSE(Table.find(0xfff, 0));
  EXPECT_FALSE(Table.find(0x1000 + 200, 0));
}

TEST(LineTable, SpansAgreeWithFindWhereASequenceGoesBack) {
  LineProgram P;
  for (int Row = 0; Row < 100; ++Row) {
    if (Row % 45 == 0)
      P.lebs({0, 9, DW_LNE_set_address}).number(0, 8);
    P.lebs({DW_LNS_copy, DW_LNS_advance_pc, 3, DW_LNS_advance_line, 1});
  }
  P.lebs({0, 1, DW_LNE_end_sequence});
  Sections File = unitsWithLines(P);
  LineHeader Header = parseHeader(File);
  LineTable Table(Header, [](uint64_t) { return LineTable::NoSection; });
  uint64_t Address = 0;
  for (const LineTable::Span &Each : Table.spans()) {
    EXPECT_EQ(Each.Range.Low, Address);
    for (; Address < Each.Range.High; ++Address)
      EXPECT_EQ(Each.Row.Line, Table.find(Address, 0)->Line);
  }
  EXPECT_EQ(Address, 30U);
}

TEST(LineTable, LeavesOutDroppedCode) {
  Sections File =
      unitsWithLines(LineProgram().row(UINT64_MAX, 1, 5).row(0x10, 1, 7));
  EXPECT_EQ(ourRows(File), llvmRows(File));
  EXPECT_EQ(ourRows(File).size(), 2U);
}

} // namespace
