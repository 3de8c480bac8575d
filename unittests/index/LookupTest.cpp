#include "fastindex/index/RegexSearch.h"
#include "fastindex/index/RowFilter.h"
#include "index/Program.h"
#include "llvm/Support/Regex.h"
#include <random>
#include <set>

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;
using testing::ElementsAre;

static std::string requiredLiteral(StringRef Pattern) {
  return Must(NamePattern::create(Pattern, false)).literal().str();
}

TEST(RequiredLiteral, IsTheLongestCertainRun) {
  EXPECT_EQ(requiredLiteral("^OSD::handle_.*op$"), "OSD::handle_");
  EXPECT_EQ(requiredLiteral("colou?r"), "colo");
  EXPECT_EQ(requiredLiteral("(longer|other)end"), "end");
  EXPECT_EQ(requiredLiteral("a\\.b[[:alpha:]xyzw]"), "a.b");
  EXPECT_EQ(requiredLiteral("one|two"), "");
}

TEST(SearchNames, FindsWhatPlainMatchingDoesForRandomPatterns) {
  std::mt19937 Random(1);
  auto Join = [&](ArrayRef<const char *> Pieces, unsigned Most) {
    std::string Text;
    for (unsigned Count = 1 + Random() % Most; Count--;)
      Text += Pieces[Random() % Pieces.size()];
    return Text;
  };
  Program P;
  std::set<std::string> All;
  while (All.size() < 150)
    All.insert(Join({"a", "b", "ab", "A", ".", "{", "}", "]", ")", "1"}, 4));
  for (const std::string &Name : All)
    P.type("", Name);
  // Few shards, so that a search for the literal runs across many names.
  std::shared_ptr<const Index> Names = P.endUnit().build(0x81ffffff);

  unsigned WithLiteralAndMatch = 0;
  for (int Round = 0; Round < 4000; ++Round) {
    std::string Pattern =
        Join({"a", "b",    "ab",   "a",   "b",   "1",     ".",           "*",
              "+", "?",    "|",    "(",   ")",   "(a)",   "(a|b)",       "^",
              "$", "{",    "}",    "{0}", "{2}", "{0,1}", "[[:alpha:]]", "[",
              "]", "[]a]", "[^a]", "\\.", "\\)", "\\a",   "\\1",         "\\"},
             5);
    bool IgnoreCase = Round % 8 == 0;
    Regex Matcher(Pattern, IgnoreCase ? Regex::IgnoreCase : Regex::NoFlags);
    auto Found = searchNames(*Names, EveryTable, Pattern, IgnoreCase);
    if (!Matcher.isValid()) {
      ASSERT_THAT(failureOf(std::move(Found)), testing::HasSubstr(Pattern));
      continue;
    }
    size_t Plain =
        count_if(All, [&](auto &Name) { return Matcher.match(Name); });
    ASSERT_EQ(Must(std::move(Found)).size(), Plain) << Pattern;
    WithLiteralAndMatch += Plain && !requiredLiteral(Pattern).empty();
  }
  EXPECT_GT(WithLiteralAndMatch, 200U);
}

static std::vector<int> kept(const Index &Names, StringRef Name, Table Which,
                             RowFilter Filter) {
  std::vector<int> Numbers;
  for (auto [Number, Each] : enumerate(rowsOf(Names, Name, Which)))
    if (Must(Filter.keeps(Names, Each)))
      Numbers.push_back(Number);
  return Numbers;
}

TEST(RowFilter, DropsAFunctionOnlyIfItsLinkageNameLacksTheQualifier) {
  Program P;
  P.function("f", "_ZN3Cat1fEv").function("f", "_ZN3DogIiE1fEv");
  P.function("f", "_ZNSs1fEv").function("f", "not_mangled").endUnit();
  auto Kept = [&](StringRef FullName, uint32_t Mask = UINT32_MAX) {
    return kept(*P.build(Mask), "f", Table::Basenames,
                RowFilter::forFunction(FullName, "f"));
  };
  EXPECT_THAT(Kept("Cat::f"), ElementsAre(0, 3));
  EXPECT_THAT(Kept("::Dog<Cat::f>::f(int)"), ElementsAre(1, 3));
  for (StringRef Unsure : {"f", "::f", "std::string::f", "int Cat::f()",
                           "Cat::fur f()", "Cat::f f (int)", "Cat::f (*f())()",
                           "int::f", "(anonymous namespace)::f"})
    EXPECT_THAT(Kept(Unsure), ElementsAre(0, 1, 2, 3)) << Unsure.str();
  EXPECT_THAT(Kept("Cat::f", /*Mask=*/0), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(Kept("far::Cat::f(fur)"), ElementsAre(0, 3));
}

TEST(RowFilter, DropsATypeOnlyIfItsParentHasAnotherName) {
  Program P;
  P.type("Cat", "T").type("Dog<int>", "T").type("Dog", "T").type("", "T");
  P.endUnit();
  auto Kept = [&](StringRef Parent, uint32_t Mask = UINT32_MAX) {
    return kept(*P.build(Mask), "T", Table::Types, RowFilter::forType(Parent));
  };
  EXPECT_THAT(Kept("Cat"), ElementsAre(0));
  EXPECT_THAT(Kept("Dog<long>"), ElementsAre(1, 2));
  EXPECT_THAT(Kept(""), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(Kept("(anonymous namespace)"), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(Kept("Cat", /*Mask=*/0), ElementsAre(0, 1, 2, 3));
}
