#include "fastindex/index/RegexSearch.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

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

std::string requiredLiteral(StringRef Rest) {
  std::string Best, Run;
  auto EndRun = [&] {
    if (Run.size() > Best.size())
      Best = Run;
    Run.clear();
  };
  // Only what stands outside all groups is certain.
  for (int Depth = 0; !Rest.empty();) {
    char C = Rest.front();
    Rest = Rest.drop_front();
    if (C == '|' && Depth == 0)
      return "";
    bool IsLiteral = !StringRef("\\()[{*?+.^$|").contains(C);
    if (C == '\\' && !Rest.empty()) {
      C = Rest.front();
      Rest = Rest.drop_front();
      IsLiteral = isPunct(C) || C == ' ';
    } else if (C == '[') {
      Rest = skipBrackets(Rest);
    } else if (C == '(' || C == ')') {
      Depth += C == '(' ? 1 : -1;
    } else if (C == '*' || C == '?' || C == '{') {
      if (!Run.empty())
        Run.pop_back();
      if (C == '{' && !Rest.empty() && isDigit(Rest.front()))
        Rest = Rest.split('}').second;
    }
    if (IsLiteral && Depth == 0)
      Run += C;
    else
      EndRun();
  }
  EndRun();
  return Best;
}

Expected<std::vector<IndexedName>> searchNames(const Index &Names,
                                               TableSet Tables,
                                               StringRef Pattern,
                                               bool IgnoreCase) {
  Regex Matcher(Pattern, IgnoreCase ? Regex::IgnoreCase : Regex::NoFlags);
  if (std::string Problem; !Matcher.isValid(Problem))
    return createStringError("bad regular expression '" + Pattern +
                             "': " + Problem);
  std::string Literal = IgnoreCase ? "" : requiredLiteral(Pattern);

  std::vector<std::vector<IndexedName>> ByShard(Index::NumShards);
  if (Error E = parallelTry(
          Index::NumShards, Names.numNames() < 5000 ? 1 : threadLimit(),
          [&](size_t Shard, unsigned) {
            return Names.forEachName(Shard, Tables, Literal,
                                     [&](const IndexedName &Name) {
                                       if (Matcher.match(Name.Text))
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
