#include "fastindex/index/RowFilter.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex {

/// Whether a function called \p BaseName may be named somewhere in \p Text.
static bool mayName(StringRef Text, StringRef BaseName) {
  for (size_t At = 0; (At = Text.find(BaseName, At)) != StringRef::npos; ++At) {
    StringRef Rest = Text.drop_front(At + BaseName.size()).ltrim();
    if (Rest.empty() || Rest.find_first_of("(<[") == 0)
      return true;
  }
  return false;
}

/// The identifier before `::BaseName`, without template arguments. Empty
/// unless everything up to there is plainly a path of scopes.
static StringRef lastQualifier(StringRef Rest, StringRef BaseName) {
  Rest.consume_front("::");
  for (StringRef Last;;) {
    // In `std::string str()` the path is that of the return type.
    if (Rest.starts_with(BaseName) && !mayName(Rest.drop_front(), BaseName))
      return Last;
    Last = Rest.take_while([](char C) { return isAlnum(C) || C == '_'; });
    Rest = Rest.drop_front(Last.size());
    if (Last.empty() || isDigit(Last.front()) || Last == "operator")
      return "";
    if (Rest.starts_with("<"))
      for (int Depth = 0; !Rest.empty();) {
        Depth += (Rest.front() == '<') - (Rest.front() == '>');
        Rest = Rest.drop_front();
        if (Depth == 0)
          break;
      }
    if (!Rest.consume_front("::"))
      return "";
  }
}

RowFilter RowFilter::forFunction(StringRef FullName, StringRef BaseName) {
  RowFilter Filter;
  // A match may begin in mid-word: `b map::f` also finds `my_map::f`.
  if (StringRef Last =
          BaseName.empty() ? "" : lastQualifier(FullName, BaseName);
      !Last.empty())
    Filter.Qualifier.emplace((Last + "::").str(), /*AtStart=*/false);
  return Filter;
}

RowFilter RowFilter::forType(StringRef Parent) {
  RowFilter Filter;
  if (!Parent.empty() && (isAlpha(Parent.front()) || Parent.front() == '_'))
    Filter.Parent = Parent;
  return Filter;
}

Expected<bool> RowFilter::keeps(const Index &Names, const Row &Candidate) {
  if ((!Qualifier && Parent.empty()) || Candidate.Key == 0)
    return true;
  auto [Verdict, IsNew] = Verdicts.try_emplace(Candidate.Key, true);
  if (!IsNew)
    return Verdict->second;
  if (!Qualifier)
    return Verdict->second = (Candidate.Key | 1) == (Names.keyOf(Parent) | 1);

  // Names that share the hash can only keep a row that could have been dropped.
  bool Found = false, MayMatch = false;
  if (Error E = Names.forEachNameWithHash(
          Candidate.Key, [&](const IndexedName &Name) {
            Found = true;
            MayMatch |= !Name.Text.starts_with("_Z") ||
                        Qualifier->mayBeIn(Name.Text.data());
            return Error::success();
          }))
    return E;
  return Verdict->second = MayMatch || !Found;
}

} // namespace fastindex
