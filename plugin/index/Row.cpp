#include "fastindex/index/Row.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex {

StringRef tableTitle(Table Which) {
  static constexpr StringLiteral Titles[NumTables] = {
      "Function basenames",
      "Function fullnames",
      "Function methods",
      "Function selectors",
      "Objective-C class selectors",
      "Globals and statics",
      "Types",
      "Namespaces"};
  return Titles[size_t(Which)];
}

std::string DieRef::str() const {
  auto Hex = [](uint64_t Value) {
    std::string Digits = utohexstr(Value, /*LowerCase=*/true);
    return Digits.insert(0, 8 - std::min<size_t>(Digits.size(), 8), '0');
  };
  std::optional<uint32_t> File = file();
  return (File ? Hex(*File) + "/" : "") + (inTypes() ? "TYPE/" : "INFO/") +
         Hex(offset());
}

} // namespace fastindex
