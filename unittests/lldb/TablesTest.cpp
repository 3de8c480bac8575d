// The tables that are made in the host's own form.

#include "common/LineBytes.h"
#include "fastindex/support/CutGuard.h"
#include "fastindex/symbols/MangledWords.h"
#include "lldb/PluginFixture.h"
#include "lldb/names/DieFlattener.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/MemoryBuffer.h"
#include <unistd.h>

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

namespace {

TEST(DieTable, HasDistancesToParentsAndSiblings) {
  auto File = Must(UnitTable::create(Program()
                                         .type("Outer", "Inner")
                                         .function("f", "_Z1fv")
                                         .endUnit()
                                         .sections()));
  std::vector<std::array<unsigned, 3>> Shape;
  for (StockDie Each : DieFlattener().flatten(*File, File->units()[0]))
    Shape.push_back(
        {unsigned(Each.ToParent), Each.ToSibling, Each.HasChildren});
  using Die = std::array<unsigned, 3>;
  EXPECT_THAT(Shape, ElementsAre(Die{0, 0, 1}, Die{1, 2, 1}, Die{1, 0, 0},
                                 Die{3, 0, 0}));
}

TEST(LineRows, AreInOrderAndLeaveOutDroppedCode) {
  LineProgram Lines;
  Lines.row(0x200, 1, 20).row(0, 1, 5).row(0x100, 1, 10);
  auto File = Must(UnitTable::create(unitsWithLines(Lines)));
  std::vector<std::tuple<uint64_t, unsigned, bool>> Rows;
  for (StockLine Each :
       makeLineTable(*File, File->units()[0], /*FirstCodeAddress=*/0x100))
    Rows.emplace_back(Each.Address, +Each.Line, +Each.EndsSequence);
  EXPECT_THAT(Rows, ElementsAre(FieldsAre(0x100, 10, false),
                                FieldsAre(0x104, 10, true),
                                FieldsAre(0x200, 20, false),
                                FieldsAre(0x204, 20, true)));
  // Folded functions are left to the host.
  File = Must(UnitTable::create(unitsWithLines(Lines.row(0x100, 1, 30))));
  EXPECT_TRUE(makeLineTable(*File, File->units()[0], 0x100).empty());
}

TEST(AddressRanges, ComeFromTheLinesOfAUnitThatStatesNone) {
  std::vector<LineProgram> Programs(2);
  Programs[0].row(0x300, 1, 1).row(0, 1, 1);
  Programs[1].row(0x100, 1, 1);
  std::vector<std::pair<uint64_t, bool>> Ranges;
  for (UnitRange Each :
       Must(Must(UnitRangeReader::create(unitsWithLines(Programs), 0x100))
                .read()))
    Ranges.emplace_back(Each.Low, Each.UnitOffset == 0);
  EXPECT_THAT(Ranges,
              ElementsAre(FieldsAre(0x100, false), FieldsAre(0x300, true)));
}

TEST(MangledWords, AreInEveryNameThatHasTheText) {
  size_t Words = 0;
  for (StringRef Mangled :
       {"_ZNSt6vectorIiSaIiEE9push_backERKi", "_ZThn8_N4shop4Cart5totalEy",
        "_ZN12_GLOBAL__N_14CartD2Ev", "_ZZ4mainENKUlvE_clEv", "_ZNSoC1Ev",
        "_ZN4CartnwEm", "_Z1fILb1EEvDn.cold", "_Z1fSsSiSdPKcaf",
        "_ZTAXtl1ALi1EEE", "_ZTC1B8_1A", "_Z1fIiEDTnw_T_EES0_",
        "_Z1fILm7EEv1AIXsoiL_Z1xE4EEE", "_ZZ1fvENKUlTtTyEvE_clI1AEEDav"}) {
    std::string Text = demangle(Mangled);
    ASSERT_NE(Text, Mangled);
    for (size_t Begin = 0; Begin < Text.size(); ++Begin)
      for (size_t End = Begin; End <= Text.size(); ++End)
        for (const symbols::MangledWord &Word : symbols::mangledWords(
                 StringRef(Text).slice(Begin, End), Begin == 0)) {
          ASSERT_TRUE(Word.isIn(Mangled.data())) << Word.Text << " of " << Text;
          ++Words;
        }
  }
  EXPECT_GT(Words, 100U);
}

TEST(MangledWords, ThatBeginANameAreNotFoundInsideOne) {
  EXPECT_THAT(symbols::mangledWords("ma", /*AtStart=*/false), IsEmpty());
  auto Words = symbols::mangledWords("ma", /*AtStart=*/true);
  ASSERT_EQ(Words.size(), 1U);
  EXPECT_TRUE(Words[0].isIn("_ZN6Format4makeEv"));
  EXPECT_FALSE(Words[0].isIn("_ZN6Format3getEv"));
}

TEST(CutGuard, GivesZerosForWhatWasCutOff) {
  Scratch Folder;
  std::string Path = Folder.write("file", std::string(1 << 20, 'x'));
  auto Mapped = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  ASSERT_TRUE(Mapped);
  CutGuard Guard(arrayRefFromStringRef((*Mapped)->getBuffer()));
  const volatile char *Last = (*Mapped)->getBufferEnd() - 1;
  EXPECT_TRUE(*Last == 'x' && !Guard.tripped());
  ASSERT_EQ(truncate(Path.c_str(), 0), 0);
  EXPECT_TRUE(*Last == 0 && Guard.tripped());
}

} // namespace
