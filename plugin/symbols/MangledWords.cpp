#include "fastindex/symbols/MangledWords.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <cstring>

using namespace llvm;

namespace fastindex::symbols {

/// All that LLVM's demangler writes without finding it in the name, each word
/// after a space.
static constexpr StringLiteral OwnWords =
    " void wchar_t bool unsigned short __int long __float double decimal half "
    "_Float bfloat _BitInt _Accum _Fract _Sat auto decltype nullptr_t volatile "
    "restrict complex imaginary std allocator basic_string basic_istream "
    "basic_ostream basic_iostream char_traits operator new delete co_await "
    "anonymous namespace abi vtable VTT typeinfo typename covariant return "
    "thunk to non virtual construction guard variable reference temporary for "
    "thread local wrapper routine initialization initializer template "
    "parameter module invocation function block literal lambda unnamed "
    "requires noexcept throw sizeof alignof typeid const_cast dynamic_cast "
    "reinterpret_cast static_cast true false this friend enable_if pixel "
    "vector struct union enum objc_object offset transaction clone ull inff "
    "infL nanf nanL N TT float char int signed const string istream ostream "
    "iostream object at";
/// In an expression, the operand follows these with no space.
static constexpr StringLiteral Prefixes[] = {"co_await", "delete", "new"};

static bool isLetter(char C) { return isAlpha(C) || C == '_'; }

/// Unless \p BeginsName, the word may also begin inside a prefix.
static StringRef withoutPrefixes(StringRef Word, bool BeginsName) {
  size_t Start = 0;
  for (StringRef Prefix : Prefixes) {
    if (size_t At = Word.rfind(Prefix); At != StringRef::npos)
      Start = std::max(Start, At + Prefix.size());
    for (size_t Size = 1; !BeginsName && Size < Prefix.size(); ++Size)
      if (Word.starts_with(Prefix.take_back(Size)))
        Start = std::max(Start, Size);
  }
  return Word.substr(Start);
}

bool MangledWord::isIn(const char *Mangled) const {
  for (const char *At = Mangled; (At = std::strstr(At, Text.c_str())); ++At)
    if (!BeginsName || At == Mangled || !isLetter(At[-1]))
      return true;
  return false;
}

SmallVector<MangledWord, 0> mangledWords(StringRef Text, bool AtStart) {
  SmallVector<MangledWord, 0> Words;
  for (StringRef Rest = Text; !(Rest = Rest.drop_until(isLetter)).empty();) {
    StringRef Before = Text.drop_back(Rest.size());
    StringRef Whole = Rest.take_while(isLetter);
    Rest = Rest.drop_front(Whole.size());
    bool BeginsName = Before.empty() ? AtStart : !isDigit(Before.back());
    StringRef Word = withoutPrefixes(Whole, BeginsName);
    BeginsName &= Word == Whole;
    bool MayBeNumber = Word.find_first_not_of("abcdefxpL") == StringRef::npos;
    if (!MayBeNumber &&
        !OwnWords.contains((BeginsName ? " " : "") + Word.str()))
      Words.push_back({Word.str(), BeginsName});
  }
  std::ranges::sort(Words, std::greater(),
                    [](const MangledWord &Word) { return Word.Text.size(); });
  return Words;
}

} // namespace fastindex::symbols
