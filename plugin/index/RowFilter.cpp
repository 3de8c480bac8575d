#include "fastindex/index/RowFilter.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex {

/// Words that a demangler writes before `::` without finding them in the name.
static constexpr StringLiteral UnmangledWords =
    "std allocator basic_string basic_istream basic_ostream basic_iostream "
    "char_traits const volatile restrict operator decltype";

/// The identifier before `::BaseName`, without template arguments. Empty
/// unless everything up to there is plainly a path of scopes.
static StringRef lastQualifier(StringRef Rest, StringRef BaseName) {
  StringRef Last, Result;
  Rest.consume_front("::");
  while (true) {
    if (Rest.starts_with(BaseName))
      Result = Last;
    Last = Rest.take_while([](char C) { return isAlnum(C) || C == '_'; });
    Rest = Rest.drop_front(Last.size());
    if (Last.empty() || isDigit(Last.front()) || Last == "operator")
      break;
    if (Rest.starts_with("<"))
      for (int Depth = 0; !Rest.empty();) {
        Depth += (Rest.front() == '<') - (Rest.front() == '>');
        Rest = Rest.drop_front();
        if (Depth == 0)
          break;
      }
    if (!Rest.consume_front("::"))
      break;
  }
  return Result;
}

RowFilter RowFilter::forFunction(StringRef FullName, StringRef BaseName) {
  RowFilter Filter;
  Filter.Qualifier = lastQualifier(FullName, BaseName);
  // A match may begin in mid-word: `b map::f` also finds `my_map::f`.
  if (!BaseName.empty() &&
      !UnmangledWords.contains((Filter.Qualifier + " ").str()) &&
      !UnmangledWords.ends_with(Filter.Qualifier))
    Filter.Kind = Test::LinkageContains;
  return Filter;
}

RowFilter RowFilter::forType(StringRef Parent) {
  RowFilter Filter;
  Filter.Qualifier = Parent;
  if (!Parent.empty() && (isAlpha(Parent.front()) || Parent.front() == '_'))
    Filter.Kind = Test::ParentIs;
  return Filter;
}

Expected<bool> RowFilter::keeps(const Index &Names, const Row &Candidate) {
  if (Kind == Test::None || Candidate.Key == 0)
    return true;
  auto [Verdict, IsNew] = Verdicts.try_emplace(Candidate.Key, true);
  if (!IsNew)
    return Verdict->second;
  if (Kind == Test::ParentIs)
    return Verdict->second =
               (Candidate.Key | 1) == (Names.keyOf(Qualifier) | 1);

  // Names that share the hash can only keep a row that could have been dropped.
  bool Found = false, MayMatch = false;
  if (Error E = Names.forEachNameWithHash(
          Candidate.Key, [&](const IndexedName &Name) {
            Found = true;
            MayMatch |=
                !Name.Text.starts_with("_Z") || Name.Text.contains(Qualifier);
            return Error::success();
          }))
    return E;
  return Verdict->second = MayMatch || !Found;
}

} // namespace fastindex
