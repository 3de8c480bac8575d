#include "fastindex/index/RegexSearch.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/StringExtras.h"
#include <cstring>

using namespace llvm;

namespace fastindex {

/// Drops `[:name:]`, `[=name=]` or `[.name.]`, if it is one of \p Kinds.
static bool skipNamed(StringRef &Rest, StringRef Kinds) {
  if (Rest.size() < 2 || Rest[0] != '[' || !Kinds.contains(Rest[1]))
    return false;
  const char End[] = {Rest[1], ']'};
  Rest = Rest.drop_front(2).split(StringRef(End, 2)).second;
  return true;
}

/// Drops a bracket expression, whose `[` is already gone.
static StringRef skipBrackets(StringRef Rest) {
  auto SkipCharacter = [&] {
    if (!skipNamed(Rest, "."))
      Rest = Rest.substr(1);
  };
  Rest.consume_front("^");
  // In first place, these two stand for themselves and begin no range.
  if (!Rest.consume_front("]"))
    Rest.consume_front("-");
  while (!Rest.empty() && !Rest.consume_front("]")) {
    if (skipNamed(Rest, ":="))
      continue;
    SkipCharacter();
    // A range may end in `[`, which then begins no class.
    if (!Rest.starts_with("-]") && Rest.consume_front("-"))
      SkipCharacter();
  }
  return Rest;
}

/// Drops the characters that stand for themselves, and gives them.
static std::string takePlain(StringRef &Rest) {
  std::string Plain;
  for (; !Rest.empty(); Rest = Rest.drop_front()) {
    if (Rest.size() > 1 && Rest[0] == '\\' &&
        (isPunct(Rest[1]) || Rest[1] == ' '))
      Rest = Rest.drop_front();
    else if (StringRef("\\()[{*?+.^$|").contains(Rest[0]))
      break;
    Plain += Rest[0];
  }
  return Plain;
}

static std::string requiredLiteral(StringRef Rest) {
  std::string Best;
  for (int Depth = 0; !Rest.empty();) {
    std::string Run = takePlain(Rest);
    char Next = Rest.empty() ? '\0' : Rest.front();
    Rest = Rest.substr(Next == '\\' ? 2 : 1);
    if (!Run.empty() && StringRef("*?{").contains(Next))
      Run.pop_back();
    // Only what stands outside all groups is certain.
    if (Depth == 0 && Next == '|')
      return "";
    if (Depth == 0 && Run.size() > Best.size())
      Best = Run;
    Depth += (Next == '(') - (Next == ')');
    if (Next == '[')
      Rest = skipBrackets(Rest);
    else if (Next == '{' && !Rest.empty() && isDigit(Rest.front()))
      Rest = Rest.split('}').second;
  }
  return Best;
}

Expected<NamePattern> NamePattern::create(StringRef Pattern, bool IgnoreCase) {
  NamePattern New;
  New.Engine.emplace(Pattern, IgnoreCase ? Regex::IgnoreCase : Regex::NoFlags);
  if (std::string Problem; !New.Engine->isValid(Problem))
    return createStringError("bad regular expression '" + Pattern +
                             "': " + Problem);
  if (IgnoreCase)
    return New;
  New.Literal = requiredLiteral(Pattern);
  StringRef Rest = Pattern;
  bool IsAnchored = Rest.consume_front("^");
  if (takePlain(Rest) != New.Literal || Rest.find_first_of("*?{") == 0)
    return New;
  New.AtStart = IsAnchored;
  New.AtEnd = Rest == "$";
  if (Rest.empty() || Rest == ".*" || New.AtEnd)
    New.Engine.reset();
  return New;
}

bool NamePattern::mayMatch(const char *Name) const {
  return AtStart ? std::strncmp(Name, Literal.c_str(), Literal.size()) == 0
                 : std::strstr(Name, Literal.c_str()) != nullptr;
}

bool NamePattern::matches(StringRef Name) const {
  if (AtStart && !Name.starts_with(Literal))
    return false;
  if (Engine)
    return Engine->match(Name);
  if (AtEnd)
    return AtStart ? Name == Literal : Name.ends_with(Literal);
  return Name.contains(Literal);
}

Expected<std::vector<IndexedName>> searchNames(const Index &Names,
                                               TableSet Tables,
                                               StringRef Pattern,
                                               bool IgnoreCase) {
  Expected<NamePattern> Matcher = NamePattern::create(Pattern, IgnoreCase);
  if (!Matcher)
    return Matcher.takeError();

  std::vector<std::vector<IndexedName>> ByShard(Index::NumShards);
  if (Error E = parallelTry(
          Index::NumShards, Names.numNames() < 5000 ? 1 : threadLimit(),
          [&](size_t Shard, unsigned) {
            return Names.forEachName(Shard, Tables, Matcher->literal(),
                                     [&](const IndexedName &Name) {
                                       if (Matcher->matches(Name.Text))
                                         ByShard[Shard].push_back(Name);
                                       return Error::success();
                                     });
          }))
    return E;
  std::vector<IndexedName> Matches;
  for (const std::vector<IndexedName> &Shard : ByShard)
    append_range(Matches, Shard);
  return Matches;
}

} // namespace fastindex
