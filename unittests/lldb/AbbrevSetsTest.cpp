#include "lldb/units/AbbrevSets.h"
#include <gmock/gmock.h>

using namespace fastindex;
using namespace fastindex::plugin;
using testing::ElementsAre;

namespace {

using Section = std::vector<uint8_t>;

std::vector<int> formsOf(const HostAbbrev &Abbrev) {
  std::vector<int> Forms;
  for (const HostAttribute &Each : Abbrev.attributes())
    Forms.push_back(Each.Form);
  return Forms;
}

// clang-format off
const Section ThreeSets = {
    5, 0x11, 1, 3, 8, 0x3a, 0x21, 0x7b, 0, 0,
    6, 0x2e, 0, 1, 3, 2, 4, 3, 5, 4, 6, 5, 7, 6, 8, 7, 9, 8, 10, 9, 11, 0, 0,
    0,
    0,
    0x80, 1, 0x34, 0, 0, 0,
    2, 0x34, 0, 3, 0xa1, 0x3e, 0, 0,
    0};
// clang-format on

TEST(AbbrevSets, AreLaidOutAsLlvms) {
  auto Read = readAbbrevSets(ThreeSets);
  ASSERT_TRUE(Read);
  ASSERT_EQ(Read->Sets.size(), 3U);
  const HostAbbrevSet &First = Read->Sets[0], &Last = Read->Sets[2];
  EXPECT_EQ(First.FirstCode, 5U);
  ASSERT_EQ(First.all().size(), 2U);
  EXPECT_TRUE(First.all()[0].HasChildren);
  EXPECT_EQ(First.all()[0].attributes()[1].Value, -5);
  EXPECT_THAT(formsOf(First.all()[1]),
              ElementsAre(3, 4, 5, 6, 7, 8, 9, 10, 11));
  EXPECT_TRUE(Read->Sets[1].all().empty());
  EXPECT_EQ(Last.Offset, 35U);
  EXPECT_EQ(Last.FirstCode, HostAbbrevSet::CodesHaveGaps);
  EXPECT_EQ(Last.all()[0].Code, 128U);
  EXPECT_THAT(formsOf(Read->Forms.all()[0]),
              ElementsAre(3, 4, 5, 6, 7, 8, 9, 10, 11, 0x21, 0x1f21));
}

TEST(AbbrevSets, ACutSetIsLeftToLldb) {
  for (size_t Size = 0; Size < ThreeSets.size(); ++Size)
    EXPECT_EQ(bool(readAbbrevSets(Bytes(ThreeSets).take_front(Size))),
              Size == 34 || Size == 35)
        << Size;
}

TEST(AbbrevSets, WhatLlvmRefusesOrCutsIsLeftToLldb) {
  for (const Section &Odd :
       {Section{1, 0, 0, 0, 0, 0}, Section{1, 0x11, 0, 3, 0, 0, 0, 0},
        Section{1, 0x11, 0, 0, 8, 0, 0, 0},
        Section{1, 0x91, 0x80, 4, 0, 0, 0, 0},
        Section{0x81, 0x80, 0x80, 0x80, 0x10, 0x11, 0, 0, 0, 0}})
    EXPECT_FALSE(readAbbrevSets(Odd));
}

} // namespace
