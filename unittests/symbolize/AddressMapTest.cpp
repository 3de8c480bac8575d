#include "symbolize/AddressMap.h"
#include <gtest/gtest.h>

using namespace fastindex;

/// The owner of each address from 0 to 9.
static std::string owners(const AddressMap &Map) {
  std::string Text;
  for (uint64_t Address = 0; Address < 10; ++Address)
    Text += Map.find(Address) ? char('0' + *Map.find(Address)) : '.';
  return Text;
}

TEST(AddressMap, EachKindSettlesOverlapsItsOwnWay) {
  std::vector<Span> Spans = {{{1, 7}, 2}, {{3, 5}, 1}, {{6, 9}, 0}};
  EXPECT_EQ(owners(AddressMap::longestRuns(Spans)), ".22222200.");
  EXPECT_EQ(owners(AddressMap::lowestOwners(Spans)), ".22112000.");
  EXPECT_EQ(owners(AddressMap::nested(Spans)), ".22112000.");
  EXPECT_EQ(owners(AddressMap::latestStarts(Spans)), ".2211.000.");
}

TEST(AddressMap, NestedSpansMayShareEndsAndComeInAnyOrder) {
  EXPECT_EQ(owners(AddressMap::nested({{{0, 9}, 0},
                                       {{7, 9}, 1},
                                       {{0, 2}, 2},
                                       {{0, 1}, 3},
                                       {{4, 4}, 4},
                                       {{4, 5}, 5}})),
            "320050011.");
}

TEST(AddressMap, EmptyAndBackwardSpansOwnNothing) {
  std::vector<Span> Spans = {{{4, 4}, 0}, {{8, 2}, 1}};
  EXPECT_EQ(owners(AddressMap::longestRuns(Spans)), "..........");
  EXPECT_EQ(owners(AddressMap::lowestOwners(Spans)), "..........");
  EXPECT_EQ(owners(AddressMap::nested(Spans)), "..........");
  EXPECT_EQ(owners(AddressMap::latestStarts(Spans)), "..........");
}
