#include "fastindex/index/RustPath.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace fastindex {

using Segments = RustPath::Segments;

//===-- Manglings ---------------------------------------------------------===//

/// The text of an escape such as `$LT$` or `$u20$`.
static std::string unescape(StringRef Code) {
  std::string Text;
  if (UTF32 Point = 0; Code.consume_front("u") && !Code.getAsInteger(16, Point))
    convertUTF32ToUTF8String(ArrayRef<UTF32>(Point), Text);
  else
    Text = StringSwitch<const char *>(Code)
               .Case("LT", "<")
               .Case("GT", ">")
               .Case("LP", "(")
               .Case("RP", ")")
               .Case("RF", "&")
               .Case("BP", "*")
               .Case("C", ",")
               .Default("?");
  return Text;
}

static void appendLegacySegment(StringRef Segment, std::string &Text) {
  if (Segment.starts_with("_$"))
    Segment = Segment.drop_front();
  while (!Segment.empty())
    if (Segment.consume_front("..")) {
      Text += "::";
    } else if (Segment.consume_front("$")) {
      Text += unescape(Segment.split('$').first);
      Segment = Segment.split('$').second;
    } else {
      Text += Segment.front() == '.' ? '-' : Segment.front();
      Segment = Segment.drop_front();
    }
}

/// It is a nested name of C++ whose last segment is a hash.
static std::optional<std::string> demangleLegacy(StringRef Rest) {
  constexpr size_t HashDigits = 16;
  if (!Rest.consume_front("_ZN") || !Rest.consume_back("E") ||
      Rest.size() < HashDigits ||
      !all_of(Rest.take_back(HashDigits), isHexDigit))
    return std::nullopt;
  Rest = Rest.drop_back(HashDigits);
  if (!Rest.consume_back("17h"))
    return std::nullopt;
  std::string Text;
  for (size_t Size = 0; !Rest.empty(); Rest = Rest.drop_front(Size)) {
    if (Rest.consumeInteger(10, Size) || Size > Rest.size())
      return std::nullopt;
    if (!Text.empty())
      Text += "::";
    appendLegacySegment(Rest.take_front(Size), Text);
  }
  return Text;
}

std::optional<std::string> demangleRust(StringRef Linkage) {
  if (!Linkage.starts_with("_R"))
    return demangleLegacy(Linkage);
  std::unique_ptr<char, decltype(&std::free)> Text(rustDemangle(Linkage),
                                                   std::free);
  return Text ? std::optional<std::string>(Text.get()) : std::nullopt;
}

//===-- Parsing -----------------------------------------------------------===//

/// At each \p Separator that no brackets enclose.
static Segments splitOutside(StringRef Text, StringRef Separator) {
  Segments Parts;
  size_t Start = 0, Depth = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    StringRef Rest = Text.drop_front(At);
    if (!Depth && Rest.starts_with(Separator)) {
      Parts.push_back(Text.slice(Start, At).trim());
      Start = At + Separator.size();
      At = Start - 1;
    } else if (Rest.starts_with("->")) {
      ++At;
    } else if (StringRef("<([{").contains(Rest.front())) {
      ++Depth;
    } else if (Depth && StringRef(">)]}").contains(Rest.front())) {
      --Depth;
    }
  }
  Parts.push_back(Text.drop_front(Start).trim());
  return Parts;
}

namespace {

/// A type that is no path gets the name that Rust's manual has for it.
class Parser {
public:
  RustPath path(StringRef Text) const {
    RustPath Made;
    Text.consume_front("::");
    for (StringRef Segment : splitOutside(Text, "::"))
      addSegment(Segment, Made);
    if (Made.Names.empty())
      Made.Names.emplace_back();
    return Made;
  }

  /// How much deeper it follows brackets.
  unsigned Levels = 32;

private:
  void addSegment(StringRef Segment, RustPath &Into) const {
    auto [Name, Inside] = Segment.split('<');
    Name.consume_front("r#");
    if (!Inside.consume_back(">")) {
      Into.Names.push_back(Segment.contains('<') ? Segment : Name);
      return;
    }
    bool IsImpl = Name.empty() && Inside.consume_front("impl ");
    if (!IsImpl && !(Name.empty() && Into.Names.empty())) {
      if (!Name.empty())
        Into.Names.push_back(Name.rtrim());
      append_range(Into.Arguments, types(Inside, ","));
      return;
    }
    Into.Module = std::exchange(Into.Names, {});
    Into.Owners = types(Inside, IsImpl ? " for " : " as ");
    if (IsImpl)
      std::ranges::reverse(Into.Owners);
    for (RustPath &Owner : Into.Owners) {
      while (Owner.Names.front() == "reference" && Owner.Arguments.size() == 1)
        Owner = RustPath(Owner.Arguments.front());
      append_range(Into.Arguments, Owner.Arguments);
    }
  }

  std::vector<RustPath> types(StringRef List, StringRef Separator) const {
    std::vector<RustPath> All;
    for (StringRef Each : splitOutside(List, Separator))
      if (Levels && !Each.empty() && !Each.starts_with("'"))
        All.push_back(Parser{Levels - 1}.type(Each));
    return All;
  }

  RustPath type(StringRef Text) const {
    auto Of = [&](StringRef Name, StringRef Separator) {
      return RustPath{.Names = {Name}, .Arguments = types(Text, Separator)};
    };
    if (Text.consume_front("&mut ") || Text.consume_front("&"))
      return Of("reference", ",");
    if (Text.consume_front("*const ") || Text.consume_front("*mut "))
      return Of("pointer", ",");
    if (Text.consume_front("(") && Text.consume_back(")"))
      return Of("tuple", ",");
    if (Text.consume_front("[") && Text.consume_back("]"))
      return Of(splitOutside(Text, ";").size() > 1 ? "array" : "slice", ";");
    Text.consume_front("dyn ");
    return path(splitOutside(Text, "+").front());
  }
};

} // namespace

RustPath RustPath::parse(StringRef Text) {
  Text = Text.trim();
  Text.consume_back("()");
  return Parser().path(Text);
}

//===-- Matching ----------------------------------------------------------===//

using Spelling = ArrayRef<StringRef>;

static bool isStandard(StringRef Crate) {
  return Crate == "std" || Crate == "core" || Crate == "alloc";
}

/// `std` exports what `core`, `alloc` and its private modules define.
static bool isExportedAs(Spelling Path, Spelling Typed) {
  if (Typed.size() < 3 || Path.size() < Typed.size() ||
      !isStandard(Typed.front()) || !isStandard(Path.front()) ||
      Typed[1] != Path[1])
    return false;
  size_t Hidden = Path.size() - Typed.size(), At = 2;
  while (At + 1 < Typed.size() && Typed[At] == Path[At])
    ++At;
  return Path.drop_front(At + Hidden) == Typed.drop_front(At) &&
         all_of(Path.slice(At, Hidden), [](StringRef Module) {
           return !Module.empty() && isLower(Module.front());
         });
}

static bool endsWith(Spelling Path, Spelling Typed) {
  if (Path.size() == Typed.size() && Typed.size() > 1 && Typed[0] == "crate")
    return Path.drop_front() == Typed.drop_front();
  return Path.take_back(Typed.size()) == Typed || isExportedAs(Path, Typed);
}

/// By way of its type, its trait, and the module of its `impl`.
static SmallVector<Segments, 3> spellings(const RustPath &Of) {
  SmallVector<Segments, 3> All;
  for (const RustPath &Owner : Of.Owners)
    All.push_back(Owner.Names);
  if (All.empty() || !Of.Module.empty())
    All.push_back(Of.Module);
  for (Segments &Each : All)
    append_range(Each, Of.Names);
  return All;
}

/// As in `Vec<T>` and `Vec<_>`.
static bool isPlaceholder(const RustPath &Typed) {
  StringRef Name = Typed.Names.front();
  return Typed.Names.size() == 1 && Name.size() == 1 &&
         (isUpper(Name[0]) || Name == "_");
}

/// Arguments may be left out, as those with a default are.
static bool hasArguments(const RustPath &Actual, const RustPath &Typed) {
  ArrayRef<RustPath> Wanted = Typed.Arguments;
  for (const RustPath &Each : Actual.Arguments)
    if (!Wanted.empty() && (isPlaceholder(Wanted.front()) ||
                            (endsWith(Each.Names, Wanted.front().Names) &&
                             hasArguments(Each, Wanted.front()))))
      Wanted = Wanted.drop_front();
  return Wanted.empty();
}

bool RustPath::isMeantBy(const RustPath &Typed) const {
  if (!hasArguments(*this, Typed))
    return false;
  SmallVector<Segments, 3> Own = spellings(*this), Wanted = spellings(Typed);
  // `<Type as Trait>::f` names both.
  if (Typed.Owners.size() > 1)
    return Owners.size() > 1 && endsWith(Own[0], Wanted[0]) &&
           endsWith(Own[1], Wanted[1]);
  return any_of(Own, [&](Spelling Each) { return endsWith(Each, Wanted[0]); });
}

static bool isIdentifier(StringRef Name) {
  return !Name.empty() && all_of(Name, [](char C) {
    return isAlnum(C) || C == '_' || !isASCII(C);
  });
}

std::vector<std::string> RustPath::completions(const RustPath &Typed) const {
  std::vector<std::string> Endings;
  Segments Wanted = spellings(Typed).front();
  StringRef Begun = Wanted.back();
  for (Spelling Path : spellings(*this))
    for (size_t At = Path.size(); At-- && isIdentifier(Path[At]);) {
      Wanted.back() = Path[At];
      if (Path[At].starts_with(Begun) &&
          endsWith(Path.take_front(At + 1), Wanted))
        Endings.push_back(join(Path.drop_front(At), "::").substr(Begun.size()));
    }
  return Endings;
}

} // namespace fastindex
