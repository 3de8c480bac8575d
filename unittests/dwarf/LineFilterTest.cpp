#include "fastindex/dwarf/LineFilter.h"
#include "common/Errors.h"
#include "common/LineBytes.h"

using namespace fastindex;
using namespace fastindex::test;
using testing::ElementsAre;

static LineFilter threeUnits(bool HasCodeAtZero = false) {
  LineProgram Early{.Files = {"a.c", "lib/util.h"}}, Late = Early, Other;
  Early.row(0x10, 2, 10).row(0, 2, 90);
  Late.row(0x20, 2, 40).row(0x30, 2, 30).row(0x40, 2, 30).row(0x50, 1, 25);
  Other.row(0x60, 1, 99);
  return Must(
      LineFilter::create(unitsWithLines({Early, Late, Other}), HasCodeAtZero));
}

TEST(LineFilter, AnyLineIsPossibleUntilTheRowsAreRead) {
  LineFilter Filter = threeUnits();
  EXPECT_THAT(Filter.mayMatch("util.h", 20), ElementsAre(true, true, false));
  Filter.readRows("util.h");
  EXPECT_THAT(Filter.mayMatch("util.h", 10), ElementsAre(true, true, false));
  EXPECT_THAT(Filter.mayMatch("util.h", 11), ElementsAre(false, true, false));
  EXPECT_THAT(Filter.mayMatch("util.h", 41), ElementsAre(false, false, false));
}

TEST(LineFilter, ARowAtZeroCountsOnlyWithCodeThere) {
  LineFilter Filter = threeUnits(/*HasCodeAtZero=*/true);
  Filter.readRows("util.h");
  EXPECT_THAT(Filter.mayMatch("util.h", 41), ElementsAre(true, false, false));
}

TEST(LineFilter, RulesOutNoUnitByFolderOrCase) {
  for (const char *Path : {"/elsewhere/util.h", "C:\\lib\\UTIL.H"})
    EXPECT_THAT(threeUnits().mayMatch(Path, 1), ElementsAre(true, true, false));
  EXPECT_THAT(threeUnits().mayMatch("lib/..", 1), testing::Each(true));
}

TEST(LineFilter, GivesTheAddressesOfTheNearestLine) {
  EXPECT_THAT(threeUnits().addresses(1, "/src/lib/util.h", 20),
              testing::IsSupersetOf({0x30, 0x40}));
  EXPECT_THAT(threeUnits().addresses(1, "util.h", 20),
              testing::Each(testing::Ge(0x30)));
  EXPECT_THAT(threeUnits().addresses(1, "other/util.h", 20),
              testing::IsEmpty());
}
