#include "fastindex/support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include <cmath>

using namespace llvm;

namespace fastindex {

std::string printable(StringRef Text) {
  std::string Result;
  Result.reserve(Text.size());
  for (size_t I = 0; I < Text.size(); ++I) {
    uint8_t C = Text[I];
    // U+0080 to U+009F are control characters too.
    bool StartsC1 = C == 0xc2 && I + 1 < Text.size() &&
                    (static_cast<uint8_t>(Text[I + 1]) & 0xe0) == 0x80;
    if (StartsC1)
      Result += "\\xc2\\x" + toHex(Text.substr(++I, 1), /*LowerCase=*/true);
    else if (C < 0x20 || C == 0x7f)
      Result += "\\x" + toHex(Text.substr(I, 1), /*LowerCase=*/true);
    else
      Result += static_cast<char>(C);
  }
  return Result;
}

std::string jsonText(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string formatSize(uint64_t Size) {
  if (Size < 1024)
    return formatv("{0} B", Size);
  unsigned Unit = Log2_64(Size) / 10;
  double Scaled = std::ldexp(Size, -10 * static_cast<int>(Unit));
  return formatv("{0:f1} {1}iB", Scaled, " KMGTPE"[Unit]);
}

} // namespace fastindex
