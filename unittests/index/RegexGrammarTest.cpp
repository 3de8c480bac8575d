// The prefilter must never drop a name that LLVM's matcher accepts.

#include "fastindex/index/RegexSearch.h"
#include "index/Program.h"
#include "llvm/Support/Regex.h"
#include <random>
#include <set>

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;

namespace {

/// Writes extended expressions by the grammar of LLVM's regcomp.
class Generator {
public:
  std::string name() {
    return several(5, [&] { return any(Characters); });
  }

  std::string pattern() {
    return oneIn(12) ? backReference() : alternatives(0);
  }

private:
  std::string alternatives(int Depth) {
    std::string Text = several(4, [&] { return atom(Depth) + repeat(); });
    return oneIn(6) ? Text + "|" + alternatives(Depth + 1) : Text;
  }

  /// Only to a group that is never empty: LLVM's matcher can loop on others.
  std::string backReference() {
    auto Letter = [&] { return any({"a", "b", "1", "."}); };
    return Letter() + repeat() + "(" + several(2, Letter) + ")" +
           any({"", "a", "b?"}) + "\\1" + any({"", "1", "a", "?b"});
  }

  static constexpr const char *Characters[] = {
      "a", "a", "a", "b", "b", "ab", "A", "1", " ", "]", "[",
      "-", ".", ":", "=", "^", "{",  "}", ")", "|", "*", "\\"};

  bool oneIn(unsigned Count) { return Random() % Count == 0; }
  std::string any(ArrayRef<const char *> Choices) {
    return Choices[Random() % Choices.size()];
  }
  std::string several(unsigned Most, function_ref<std::string()> Make) {
    std::string Text;
    for (unsigned Count = 1 + Random() % Most; Count--;)
      Text += Make();
    return Text;
  }

  std::string atom(int Depth) {
    switch (Random() % 12) {
    case 0:
      return Depth < 2 && !oneIn(9) ? "(" + alternatives(Depth + 1) + ")"
                                    : "()";
    case 1:
    case 2:
      return bracket();
    case 3:
      return "\\" + any({"a", "]", "[", "-", ".", "^", "$", "{", "}", "(", ")",
                         "|", "*", "+", "?", "\\"});
    case 4:
      return any({".", "^", "$", "[[:<:]]", "[[:>:]]", "{", "}"});
    case 5:
      return oneIn(22) ? "\\\\" : any(ArrayRef(Characters).drop_back());
    default:
      return any({"a", "b", "1"});
    }
  }

  std::string repeat() {
    return oneIn(4) ? any({"*", "+", "?", "{0}", "{1}", "{2}", "{0,}", "{1,}",
                           "{0,1}", "{1,2}", "{00}", "{,1}"})
                    : "";
  }

  std::string bracket() {
    return any({"[", "[", "[^"}) + any({"", "", "]", "-"}) +
           several(3,
                   [&] {
                     return oneIn(2)
                                ? any(Characters)
                                : any({"a-b", "[:alpha:]", "[:punct:]", "[.a.]",
                                       "[.].]", "[.-.]", "[.space.]", "[=a=]",
                                       "[=]=]", "[.a.]-[.b.]", "A-[.].]", "A-[",
                                       "[...]", "[===]"});
                   }) +
           any({"]", "]", "-]"});
  }

  std::mt19937 Random{1};
};

TEST(RegexGrammar, TheSearchFindsWhatLlvmMatches) {
  Generator Make;
  std::set<std::string> All;
  while (All.size() < 250)
    All.insert(Make.name());
  Program P;
  for (const std::string &Name : All)
    P.type("", Name);
  std::shared_ptr<const Index> Names = P.endUnit().build(0x81ffffff);

  unsigned WithLiteralAndMatch = 0;
  for (int Round = 0; Round < 12000; ++Round) {
    std::string Pattern = Make.pattern();
    bool IgnoreCase = Round % 8 == 0;
    Regex Matcher(Pattern, IgnoreCase ? Regex::IgnoreCase : Regex::NoFlags);
    if (!Matcher.isValid())
      continue;
    size_t Plain =
        count_if(All, [&](auto &Name) { return Matcher.match(Name); });
    ASSERT_EQ(Must(searchNames(*Names, EveryTable, Pattern, IgnoreCase)).size(),
              Plain)
        << Pattern;
    WithLiteralAndMatch +=
        Plain && !Must(NamePattern::create(Pattern, false)).literal().empty();
  }
  EXPECT_GT(WithLiteralAndMatch, 2000U);
}

} // namespace
