// The tables that are made in the host's own form.

#include "common/LineBytes.h"
#include "fastindex/support/CutGuard.h"
#include "lldb/PluginFixture.h"
#include "lldb/units/DieFlattener.h"
#include "llvm/Support/MemoryBuffer.h"
#include <unistd.h>

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;
using testing::ElementsAre;
using testing::FieldsAre;

namespace {

TEST(DieTable, HasDistancesToParentsAndSiblings) {
  auto File = Must(UnitTable::create(Program()
                                         .type("Outer", "Inner")
                                         .function("f", "_Z1fv")
                                         .endUnit()
                                         .sections()));
  std::vector<std::array<unsigned, 3>> Shape;
  for (HostDie Each : DieFlattener().flatten(*File, File->units()[0]))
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
  for (HostLine Each :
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
