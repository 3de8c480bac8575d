#include "fastindex/symbols/MangledWords.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex::symbols {

/// All that LLVM's demangler writes without finding it in the name.
static constexpr StringLiteral OwnWords =
    "void wchar_t bool unsigned short __int long __float double decimal half "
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
    "infL nanf nanL N";
/// In an expression, the operand follows these with no space.
static constexpr StringLiteral Prefixes[] = {"co_await", "delete", "new"};

static StringRef withoutPrefixes(StringRef Word) {
  size_t Start = 0;
  for (StringRef Prefix : Prefixes) {
    if (size_t At = Word.rfind(Prefix); At != StringRef::npos)
      Start = std::max(Start, At + Prefix.size());
    for (size_t Size = 1; Size < Prefix.size(); ++Size)
      if (Word.starts_with(Prefix.take_back(Size)))
        Start = std::max(Start, Size);
  }
  return Word.substr(Start);
}

SmallVector<StringRef> mangledWords(StringRef Text) {
  auto IsLetter = [](char C) { return isAlpha(C) || C == '_'; };
  SmallVector<StringRef> Words;
  while (!(Text = Text.drop_until(IsLetter)).empty()) {
    StringRef Whole = Text.take_while(IsLetter), Word = withoutPrefixes(Whole);
    Text = Text.drop_front(Whole.size());
    bool MayBeNumber = Word.find_first_not_of("abcdefxpL") == StringRef::npos;
    if (!MayBeNumber && !OwnWords.contains(Word))
      Words.push_back(Word);
  }
  std::ranges::sort(Words, std::greater(), &StringRef::size);
  return Words;
}

} // namespace fastindex::symbols
