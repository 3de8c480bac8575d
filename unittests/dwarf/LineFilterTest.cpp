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
  Filter.search("util.h", 1);
  EXPECT_THAT(Filter.mayMatch("util.h", 10), ElementsAre(true, true, false));
  EXPECT_THAT(Filter.mayMatch("util.h", 11), ElementsAre(false, true, false));
  EXPECT_THAT(Filter.mayMatch("util.h", 41), ElementsAre(false, false, false));
}

TEST(LineFilter, ARowAtZeroCountsOnlyWithCodeThere) {
  LineFilter Filter = threeUnits(/*HasCodeAtZero=*/true);
  Filter.search("util.h", 1);
  EXPECT_THAT(Filter.mayMatch("util.h", 41), ElementsAre(true, false, false));
}

TEST(LineFilter, RulesOutNoUnitByFolderOrCase) {
  for (const char *Path : {"/elsewhere/util.h", "C:\\lib\\UTIL.H"})
    EXPECT_THAT(threeUnits().mayMatch(Path, 1), ElementsAre(true, true, false));
  EXPECT_THAT(threeUnits().mayMatch("lib/..", 1), testing::Each(true));
}

TEST(LineFilter, GivesTheAddressesOfTheNearestLine) {
  for (const char *Path : {"/src/lib/util.h", "util.h"})
    EXPECT_THAT(threeUnits().search(Path, 20)[1].nearest()->Addresses,
                ElementsAre(0x30, 0x40));
  EXPECT_FALSE(threeUnits().search("other/util.h", 20)[1].nearest());
}
