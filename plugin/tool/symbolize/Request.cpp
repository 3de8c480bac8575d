// The messages are llvm-symbolizer's, word for word.

#include "tool/symbolize/Request.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex::tool {

std::string normalBuildId(StringRef Text) {
  std::string Id;
  return tryGetFromHex(Text, Id) ? toHex(Id) : "";
}

static StringRef takeWord(StringRef &Text) {
  StringRef Word = Text.take_until(
      [](char C) { return C == ' ' || C == '\r' || C == '\n'; });
  Text = Text.substr(Word.size());
  return Word;
}

/// Empty if a quote is not closed.
static StringRef takeQuotedWord(StringRef &Text) {
  if (!Text.starts_with('"') && !Text.starts_with('\''))
    return takeWord(Text);
  size_t Close = Text.find(Text.front(), 1);
  if (Close == StringRef::npos)
    return "";
  return std::exchange(Text, Text.substr(Close + 1)).slice(1, Close);
}

/// Gives the problem, if there is one.
static StringRef takeModule(StringRef &Text, Request &To) {
  Text = Text.ltrim();
  bool ById = Text.consume_front("BUILDID:");
  if (!ById && !Text.consume_front("FILE:")) {
    if (To.Module.empty())
      To.Module = takeQuotedWord(Text);
    return To.Module.empty() ? "no input filename has been specified" : "";
  }
  Text = Text.ltrim();
  if (Text.starts_with("FILE:") || Text.starts_with("BUILDID:"))
    return "duplicate input file specification prefix";
  if (Text.empty())
    return ById ? "must be followed by a hash"
                : "must be followed by an input file";
  if (!To.Module.empty())
    return "input file has already been specified";
  StringRef Name = takeQuotedWord(Text);
  if (Name.empty())
    return "unbalanced quotes in input file name";
  To.ByBuildId = ById;
  To.Module = Name;
  return To.moduleName().empty() ? "wrong format of build-id" : "";
}

static StringRef takeAddress(StringRef Text, Dialect Speaks, Request &To) {
  Text = Text.trim();
  if (Text.empty())
    return "no module offset has been specified";
  StringRef Word = takeWord(Text), Digits = Word;
  bool AlwaysHex = Speaks != Dialect::LlvmSymbolizer;
  if (AlwaysHex) {
    if (Digits.starts_with_insensitive("+0x"))
      Digits.consume_front("+");
    Digits.consume_front_insensitive("0x");
  }
  if (uint64_t Address; !Digits.getAsInteger(AlwaysHex ? 16 : 0, Address)) {
    To.Address = Address;
    return "";
  }
  if (isDigit(Word.front()) || Digits.empty())
    return "expected a number as module offset";
  auto [Name, Offset] = Digits.rsplit('+');
  bool HasOffset = !Name.empty() && !Offset.getAsInteger(0, To.SymbolOffset);
  To.Symbol = HasOffset ? Name : Digits;
  return "";
}

/// GNU addr2line has no commands and no complaints, and reads as far as a
/// number goes.
static void takeGnuAddress(StringRef Text, Request &To) {
  Text = Text.ltrim();
  if (Text.empty() || isDigit(Text[0]) ||
      (isHexDigit(Text[0]) && !Text.contains('+'))) {
    To.Address = std::strtoull(Text.str().c_str(), nullptr, 16);
    return;
  }
  To.Symbol = Text.take_until([](char C) { return isSpace(C) || C == '+'; });
  if (Text = Text.drop_front(To.Symbol.size()).ltrim(); Text.consume_front("+"))
    To.SymbolOffset = std::strtoull(Text.str().c_str(), nullptr, 0);
}

std::string Request::moduleName() const {
  return ByBuildId ? normalBuildId(Module) : Module.str();
}

Request Request::parse(StringRef Line, const SymbolizeFlags &Flags) {
  Request Result;
  if (Line.empty() && Flags.Speaks != Dialect::GnuAddr2Line)
    return Result;
  Result.ByBuildId = !Flags.BuildId.empty();
  Result.Module = Result.ByBuildId ? Flags.BuildId : Flags.Object;
  if (Flags.Speaks == Dialect::GnuAddr2Line) {
    takeGnuAddress(Line, Result);
    return Result;
  }
  Result.Wants = Line.consume_front("CODE ")    ? Kind::Code
                 : Line.consume_front("DATA ")  ? Kind::Data
                 : Line.consume_front("FRAME ") ? Kind::Frame
                                                : Kind::Code;
  Result.Problem = takeModule(Line, Result);
  if (Result.Problem.empty())
    Result.Problem = takeAddress(Line, Flags.Speaks, Result);
  if (!Result.Problem.empty() && Result.ByBuildId)
    Result.Module = "";
  return Result;
}

} // namespace fastindex::tool
