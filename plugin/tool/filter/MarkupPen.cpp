#include "tool/filter/MarkupPen.h"
#include "fastindex/support/Text.h"

using namespace llvm;

namespace fastindex::tool {

void MarkupPen::change(Colors To) {
  if (HasColors)
    Out.changeColor(To, IsBold);
}

bool MarkupPen::follow(StringRef Text) {
  unsigned Code;
  if (!Text.consume_front("\033[") || !Text.consume_back("m") ||
      (Text.size() == 2 && Text[0] != '3') || Text.size() > 2 ||
      Text.getAsInteger(10, Code))
    return false;
  constexpr unsigned Black = 30, White = 37;
  if (Code == 0) {
    reset();
  } else if (Code == 1) {
    IsBold = true;
    change(Colors::SAVEDCOLOR);
  } else if (Code >= Black && Code <= White) {
    Color = Colors(Code - Black);
    if (HasColors)
      Out.changeColor(*Color);
  } else {
    return false;
  }
  return true;
}

void MarkupPen::reset() {
  if ((Color || IsBold) && HasColors)
    Out.resetColor();
  Color.reset();
  IsBold = false;
}

void MarkupPen::begin() {
  change(Color == Colors::BLUE ? Colors::CYAN : Colors::BLUE);
}

void MarkupPen::write(StringRef Format, ArrayRef<std::string> Values) {
  for (const std::string &Value : Values) {
    auto [Before, After] = Format.split("{}");
    Format = After;
    Out << Before;
    change(Colors::GREEN);
    Out << (Out.is_displayed() ? printable(Value) : Value);
    begin();
  }
  Out << Format;
}

void MarkupPen::end() {
  if (!Color && HasColors)
    Out.resetColor();
  if (Color || IsBold)
    change(Color.value_or(Colors::SAVEDCOLOR));
}

} // namespace fastindex::tool
