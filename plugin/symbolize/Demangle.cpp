#include "symbolize/Demangle.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Demangle/ItaniumDemangle.h"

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

} // namespace

std::string demangleName(const char *Name) {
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

} // namespace fastindex
