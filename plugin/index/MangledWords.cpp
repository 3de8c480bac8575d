#include "fastindex/index/MangledWords.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <cstring>

using namespace llvm;

namespace fastindex {

/// Each run of letters that the demanglers of LLVM 18 to 23 write without
/// finding it as an identifier in the name, between spaces.
static constexpr StringLiteral OwnWords =
    // Types.
    " void wchar_t bool char signed unsigned short int long __int float double "
    "__float _Float bfloat decimal half _t _BitInt _Accum _Fract _Sat auto "
    "decltype nullptr_t const volatile restrict complex imaginary id noexcept "
    // Names.
    "std allocator basic_string basic_istream basic_ostream basic_iostream "
    "char_traits string istream ostream iostream operator literal "
    // Template parameters.
    "template typename requires T TT TL N _ "
    // Expressions.
    "new delete throw co_await sizeof alignof typeid const_cast dynamic_cast "
    "reinterpret_cast static_cast true false nullptr this fp "
    // Numbers.
    "u l ul ll ull inf inff infL nan nanf nanL ";

/// More of them, which never stand before `::` or `<`.
static constexpr StringLiteral OwnPhrases =
    " pixel vector struct union enum anonymous namespace abi block lambda "
    "unnamed friend enable_if at offset vtable VTT typeinfo name covariant "
    "return thunk to non virtual in for construction guard variable reference "
    "temporary thread local wrapper routine initialization initializer "
    "parameter object module ";

/// A name may follow these with no space, as in `void (* constf<int>())()`.
/// It would also follow an array as the return type, which no language allows.
static constexpr StringLiteral JoinedWords[] = {"const", "volatile",
                                                "restrict"};

static bool isLetter(char C) { return isAlpha(C) || C == '_'; }
static bool isInWord(char C) { return isAlnum(C) || C == '_'; }

/// Whether the demangler may write \p Word itself. \p After follows it in the
/// text that is looked for.
static bool mayBeOwn(StringRef Word, bool BeginsName, StringRef After) {
  bool IsScope = After.starts_with("::") || After.starts_with("<");
  if (!IsScope &&
      Word.find_first_not_of("0123456789abcdefxpL") == StringRef::npos)
    return true;
  for (StringRef Rest = Word; !(Rest = Rest.drop_until(isLetter)).empty();) {
    bool Begins = BeginsName || Rest.size() < Word.size();
    StringRef Letters = Rest.take_while(isLetter);
    Rest = Rest.drop_front(Letters.size());
    bool Ends = !Rest.empty() || !After.empty();
    std::string Key = (Begins ? " " : "") + Letters.str() + (Ends ? " " : "");
    if (!OwnWords.contains(Key) && (IsScope || !OwnPhrases.contains(Key)))
      return false;
  }
  return true;
}

/// A string is mangled as a list, `tl` and a type, of its characters' numbers.
static bool mayHoldString(const char *Mangled) {
  const char *At = Mangled;
  do
    At = std::strstr(At + 1, "tl");
  while (At && !isUpper(At[2]));
  if (!At)
    return false;
  for (At = Mangled; (At = std::strchr(At + 1, 'L'));)
    if (isLower(At[1]) && isDigit(At[2]))
      return true;
  return false;
}

bool MangledWords::Spelling::isIn(const char *Mangled) const {
  for (const char *At = Mangled; (At = std::strstr(At, Text.c_str())); ++At)
    if (!BeginsName || At == Mangled || !isLetter(At[-1]))
      return true;
  return false;
}

void MangledWords::add(StringRef Text, bool BeginsName, StringRef After) {
  Word New = {{Text.str(), BeginsName}};
  for (size_t Size = 1; Size < Text.size(); ++Size)
    if (any_of(JoinedWords, [&, Head = Text.take_front(Size)](StringRef Own) {
          return Head.ends_with(Own) || (!BeginsName && Own.ends_with(Head));
        }))
      New.push_back({Text.drop_front(Size).str(), true});
  if (none_of(New, [&](const Spelling &Each) {
        return mayBeOwn(Each.Text, Each.BeginsName, After);
      }))
    Words.push_back(std::move(New));
}

MangledWords::MangledWords(StringRef Text, bool AtStart) {
  for (StringRef Rest = Text; !(Rest = Rest.drop_until(isInWord)).empty();) {
    bool BeginsName = AtStart || Rest.size() < Text.size();
    StringRef Whole = Rest.take_while(isInWord);
    Rest = Rest.drop_front(Whole.size());
    add(Whole, BeginsName, Rest);
  }
  std::ranges::sort(Words, std::greater(),
                    [](const Word &Each) { return Each.back().Text.size(); });
}

bool MangledWords::mayBeIn(const char *Mangled) const {
  auto IsIn = [&](const Word &Each) {
    // All spellings have the same end, so one search rules most names out.
    return (Each.size() == 1 ||
            std::strstr(Mangled, Each.back().Text.c_str())) &&
           any_of(Each, [&](const Spelling &As) { return As.isIn(Mangled); });
  };
  return all_of(Words, IsIn) || mayHoldString(Mangled);
}

} // namespace fastindex
