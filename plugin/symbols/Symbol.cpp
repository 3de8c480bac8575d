#include "fastindex/symbols/Symbol.h"
#include "support/Hash.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex::symbols {

Scheme NameRules::schemeOf(StringRef Name) const {
  if (Name.starts_with("_Z") || Name.starts_with("___Z"))
    return Scheme::Itanium;
  if (Name.starts_with("?"))
    return Scheme::Microsoft;
  if (Name.starts_with("_R"))
    return Scheme::Rust;
  if (Name.consume_front("_D"))
    return !StrictD || Name == "main" || (!Name.empty() && isDigit(Name[0]))
               ? Scheme::D
               : Scheme::Plain;
  if (Name.starts_with("_TtC") || Name.starts_with("_TtGC") ||
      Name.starts_with("_TtP"))
    return Scheme::Swift;
  Name.consume_front("_");
  return Name.starts_with("$S") || Name.starts_with("$s") ||
                 (EmbeddedSwift && Name.starts_with("$e"))
             ? Scheme::Swift
             : Scheme::Plain;
}

Name Name::of(StringRef Text) {
  return {Text.data(), hash64(Text), uint32_t(Text.size())};
}

Name Name::ofSymbol(StringRef Text, bool IsCode, NameRules Rules) {
  StringRef Bare = Text.split('@').first;
  Name Result = Bare.empty() ? Name() : of(Text);
  Result.Mangling = Rules.schemeOf(Bare);
  Result.IsCode = IsCode;
  Result.IsVersioned = Bare.size() != Text.size();
  return Result;
}

} // namespace fastindex::symbols
