#include "tool/filter/MarkupFields.h"
#include "fastindex/support/Text.h"
#include "tool/symbolize/Answer.h"

using namespace llvm;

namespace fastindex::tool {

void MarkupFields::report(StringRef Kind, const Twine &Problem,
                          const char *Place) {
  // The log's own text, which also passes through the filter as it is.
  auto Shown = [&](StringRef Part) {
    return Complaints.is_displayed() ? printableLine(Part) : Part.str();
  };
  StringRef Text = Line.rtrim("\r\n");
  Complaints << Kind << ": " << printable(Problem.str()) << '\n'
             << Shown(Text) << Line.drop_front(Text.size());
  Complaints.indent(Shown(Line.take_front(Place - Line.begin())).size())
      << "^\n";
}

void MarkupFields::failAt(const Twine &Problem, const char *Place) {
  if (!std::exchange(Failed, true))
    report("error", Problem, Place);
}

void MarkupFields::fail(const Twine &Problem, size_t Field) {
  if (!Failed)
    failAt(Problem, Element.Fields[Field].begin());
}

void MarkupFields::reportCount(bool IsError, StringRef Bound, size_t Count) {
  if (Failed)
    return;
  Failed = IsError;
  report(IsError ? "error" : "warning",
         "expected " + Bound + Twine(Count) + " field(s); found " +
             Twine(Element.Fields.size()),
         Element.Tag.end());
}

void MarkupFields::needsAtLeast(size_t Count) {
  if (Element.Fields.size() < Count)
    reportCount(/*IsError=*/true, "at least ", Count);
}

void MarkupFields::needs(size_t Count) {
  if (Element.Fields.size() != Count)
    reportCount(Element.Fields.size() < Count, "", Count);
}

void MarkupFields::takesAtMost(size_t Count) {
  if (Element.Fields.size() > Count)
    reportCount(/*IsError=*/false, "at most ", Count);
}

StringRef MarkupFields::text() { return Failed ? "" : Element.Fields[Next++]; }

void MarkupFields::require(bool Holds, StringRef Meaning) {
  if (!Holds && !Failed)
    fail("expected " + Meaning + "; found '" + Element.Fields[Next - 1] + "'",
         Next - 1);
}

void MarkupFields::keyword(StringRef Wanted, StringRef Otherwise) {
  if (text() != Wanted)
    fail(Otherwise, Next - 1);
}

uint64_t MarkupFields::number(StringRef Meaning, unsigned Radix) {
  uint64_t Value = 0;
  require(!text().getAsInteger(Radix, Value), Meaning);
  return Value;
}

uint64_t MarkupFields::address() {
  StringRef Text = text();
  uint64_t Value = 0;
  bool IsZero = !Text.empty() && Text.ltrim('0').empty();
  require(IsZero || (Text.consume_front("0x") && !Text.getAsInteger(16, Value)),
          "address");
  return Value;
}

std::string MarkupFields::buildId() {
  std::string Id = normalBuildId(text());
  require(!Id.empty(), "build ID");
  return StringRef(Id).lower();
}

std::string MarkupFields::mode() {
  std::string Mode = text().lower();
  require(
      is_contained<StringRef>({"r", "w", "x", "rw", "rx", "wx", "rwx"}, Mode),
      "mode");
  return Mode;
}

uint64_t MarkupFields::codeAddress(bool IsReturnByDefault) {
  uint64_t Address = address();
  if (Failed || Next + 1 != Element.Fields.size())
    return Address - IsReturnByDefault;
  StringRef Type = text();
  require(Type == "ra" || Type == "pc", "PC type");
  return Address - (Type == "ra");
}

} // namespace fastindex::tool
