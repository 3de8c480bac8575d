// Lines of text as requests, as markup and as a log. Every name of a module
// stands for the program in $FUZZED_PROGRAM, or else for this one.

#include "fuzz/Harness.h"
#include "tool/filter/TextFilter.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace fastindex;
using namespace fastindex::tool;

static Expected<const Target *> openAny(StringRef Name, bool) {
  const char *Path = std::getenv("FUZZED_PROGRAM");
  static const Target Only{std::make_shared<Module>(
      cantFail(Binary::open(Path ? Path : "/proc/self/exe")),
      SymbolizeOptions())};
  if (Name.contains("absent"))
    return createStringError("it is absent");
  return Name.contains("broken") ? nullptr : &Only;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Text = toStringRef(Bytes(Data, Size));
  SymbolizeFlags Flags{.Color = Size % 2 == 0};
  std::string Log, Ignored;
  raw_string_ostream LogOut(Log), Out(Ignored);
  std::unique_ptr<TextFilter> Filters[] = {
      makeLogFilter(Flags, openAny, LogOut, Out),
      makeMarkupFilter(Flags, openAny, Out, Out)};
  for (StringRef Rest = Text, Line; !Rest.empty();
       Rest = Rest.drop_front(Line.size())) {
    Line = Rest.take_front(std::min(Rest.find('\n'), Rest.size()) + 1);
    for (const auto &Each : Filters)
      Each->filter(Line);
    for (Dialect Speaks : {Dialect::LlvmSymbolizer, Dialect::LlvmAddr2Line,
                           Dialect::GnuAddr2Line}) {
      Flags.Speaks = Speaks;
      Request Asked = Request::parse(Line.rtrim('\n'), Flags);
      Answer Found = findAnswer(Asked, cantFail(openAny("", false)), Flags);
      Out << formatPlain(Asked, Found, Flags)
          << formatJson(Asked, Found, Flags);
    }
  }
  for (const auto &Each : Filters)
    Each->finish();
  fuzz::require(Text.contains("0x") || Log == Text,
                "text without an address is untouched");
  return 0;
}
