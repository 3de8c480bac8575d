#include "symbolize/Demangle.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Demangle/ItaniumDemangle.h"
#include <memory>

using namespace llvm;

namespace fastindex {
namespace {

/// The parser recurses, by up to a few hundred bytes of stack for each letter.
constexpr size_t MaxMangledSize = 16 << 10;

/// A name can refer to its own parts, and so double its text every few bytes.
class BoundedOutput : public itanium_demangle::OutputBuffer {
public:
  ~BoundedOutput() override { std::free(getBuffer()); }
  bool overflowed() const { return Steps + getCurrentPosition() > MaxWork; }

  void printLeft(const itanium_demangle::Node &Part) override {
    if (step())
      OutputBuffer::printLeft(Part);
  }
  void printRight(const itanium_demangle::Node &Part) override {
    if (step())
      OutputBuffer::printRight(Part);
  }

private:
  static constexpr size_t MaxWork = 4 << 20;

  bool step() {
    Steps += overflowed() ? MaxWork : 1;
    return !overflowed();
  }

  size_t Steps = 0;
};

std::string demangleMicrosoft(StringRef Name, Spelling How) {
  constexpr auto Brief =
      MSDemangleFlags(MSDF_NoAccessSpecifier | MSDF_NoCallingConvention |
                      MSDF_NoMemberType | MSDF_NoReturnType);
  std::unique_ptr<char, decltype(&std::free)> Text(
      microsoftDemangle(Name, nullptr, nullptr,
                        How == Spelling::Whole ? MSDF_None : Brief),
      std::free);
  return Text ? Text.get() : Name.str();
}

/// `_f`, `_f@4`, `@f@4` and `f@@4` are all `f`.
std::string withoutConvention(StringRef Name) {
  StringRef Rest = Name.rtrim("0123456789");
  if (!Rest.consume_back("@"))
    Rest = Name;
  else if (Rest.consume_back("@"))
    return Rest.str();
  return Rest.substr(Name.starts_with('_') || Name.starts_with('@')).str();
}

std::string demangleOthers(const char *Name) {
  StringRef Whole = Name, Body = Whole;
  bool HasDot = Body.consume_front(".");
  if (!Body.starts_with('_') || Whole.size() > MaxMangledSize)
    return Whole.str();
  if (!Body.ltrim('_').starts_with('Z')) {
    std::string Text;
    return nonMicrosoftDemangle(Whole, Text) ? Text : Whole.str();
  }
  ItaniumPartialDemangler Parser;
  if (Parser.partialDemangle(Body.data()))
    return Whole.str();
  BoundedOutput Out;
  if (HasDot)
    Out += '.';
  const char *Text = Parser.finishDemangle(&Out);
  return Out.overflowed() ? Name : Text;
}

} // namespace

std::string demangleName(const char *Name, Spelling How) {
  if (Name[0] == '?' && std::strlen(Name) <= MaxMangledSize)
    return demangleMicrosoft(Name, How);
  std::string Text = demangleOthers(Name);
  return How == Spelling::Win32 && Text == Name
             ? demangleOthers(withoutConvention(Name).c_str())
             : Text;
}

} // namespace fastindex
