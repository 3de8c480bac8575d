#include "symbols/NameOutline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace fastindex::symbols {
namespace {

/// The last component of a name.
struct LastComponent : NameOutline {
  bool HasArguments = false;
};

StringRef operatorName(StringRef Code) {
  return StringSwitch<StringRef>(Code)
      .Case("aS", "operator=")
      .Case("cl", "operator()")
      .Case("ix", "operator[]")
      .Case("de", "operator*")
      .Case("pt", "operator->")
      .Case("eq", "operator==")
      .Case("ne", "operator!=")
      .Case("lt", "operator<")
      .Case("pp", "operator++")
      .Case("mm", "operator--")
      .Case("pl", "operator+")
      .Case("mi", "operator-")
      .Case("pL", "operator+=")
      .Case("ls", "operator<<")
      .Default("");
}

constexpr bool isLetterOf(char C, std::string_view Letters) {
  uint32_t Set = 0;
  for (char Each : Letters)
    Set |= 1 << (Each - 'a');
  return C >= 'a' && C <= 'z' && Set >> (C - 'a') & 1;
}

/// Each method steps over one production, and is false to give up. The NUL at
/// the end matches nothing, so only lengths are checked against the end.
class Skimmer {
public:
  explicit Skimmer(StringRef Text) : At(Text.begin()), End(Text.end()) {}

  std::optional<NameOutline> whole() {
    LastComponent Own;
    if (!take('_') || !take('Z') || *At == 'Z' || !encoding(Own) ||
        (At != End && *At != '.'))
      return std::nullopt;
    Own.IsFunction &= At == End;
    if (Own.IsFunction && (Own.Base.empty() || isAnonymous(Own.Base)))
      return std::nullopt;
    return Own;
  }

private:
  static constexpr unsigned MaxDepth = 200, MaxSubstitutions = 512;

  static bool isAnonymous(StringRef Name) {
    return Name.starts_with("_GLOBAL__N");
  }

  bool take(char C) {
    if (*At != C)
      return false;
    ++At;
    return true;
  }

  bool digits() {
    const char *Begin = At;
    while (isDigit(*At))
      ++At;
    return At != Begin;
  }

  /// Up to four digits. What follows a longer number matches nothing.
  size_t number() {
    size_t Value = 0;
    for (unsigned I = 0; I < 4 && isDigit(*At); ++I)
      Value = Value * 10 + (*At++ - '0');
    return Value;
  }

  bool identifier(StringRef &Text) {
    if (*At == '0')
      return false;
    size_t Size = number();
    if (Size == 0 || Size > size_t(End - At) || isDigit(*At))
      return false;
    Text = {At, Size};
    At += Size;
    return true;
  }

  bool addSubstitution(bool MayHaveArguments = false) {
    if (NumSubstitutions == MaxSubstitutions)
      return false;
    HasArguments[NumSubstitutions++] = MayHaveArguments;
    return true;
  }

  /// After the `S`, and not for `St`.
  bool substitution(bool &MayHaveArguments) {
    if (isLetterOf(*At, "absiod")) {
      MayHaveArguments = false;
      return *++At != 'B';
    }
    size_t Number = 0;
    if (!take('_')) {
      for (unsigned I = 0; I < 2 && (isDigit(*At) || isUpper(*At)); ++I, ++At)
        Number = Number * 36 + (isDigit(*At) ? *At - '0' : *At - 'A' + 10);
      ++Number;
      if (!take('_'))
        return false;
    }
    if (Number >= NumSubstitutions)
      return false;
    MayHaveArguments = HasArguments[Number];
    return true;
  }

  /// After the `T`.
  bool parameter() {
    size_t Number = isDigit(*At) ? number() + 1 : 0;
    return take('_') && Number < NumParameters;
  }

  /// Releases number a template template parameter differently.
  bool parameterType() {
    return parameter() && *At != 'I' &&
           addSubstitution(/*MayHaveArguments=*/true);
  }

  /// After the `X`. Only a parameter, or the expansion of a pack of them.
  bool expression() {
    if (take('s') && !take('p'))
      return false;
    return take('T') && parameter() && take('E');
  }

  /// After the `L`.
  bool literal() {
    if (take('b'))
      return (take('0') || take('1')) && take('E');
    if (!isLetterOf(*At, "wcahstijlmxyno") && *At != 'N' && *At != 'S')
      return false;
    if (!type())
      return false;
    take('n');
    return digits() && take('E');
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE bool argument() {
    return take('L')   ? literal()
           : take('J') ? pack()
           : take('X') ? expression()
                       : type();
  }

  /// After the `J`.
  bool pack() {
    if (++Depth > MaxDepth)
      return false;
    while (!take('E'))
      if (!argument())
        return false;
    --Depth;
    return true;
  }

  /// After the `I`. Those of a function's own name are what `T_` refers to.
  bool arguments(bool AreOwn) {
    if (AreOwn)
      NumParameters = 0;
    size_t Count = 0;
    for (; !take('E'); ++Count)
      if (!argument())
        return false;
    if (AreOwn)
      NumParameters = Count;
    return true;
  }

  /// After the `U`.
  bool unnamedType() {
    if (take('l')) {
      if (!take('v'))
        do {
          if (!type())
            return false;
        } while (*At != 'E');
      if (!take('E'))
        return false;
    } else if (!take('t')) {
      return false;
    }
    digits();
    return take('_');
  }

  /// Leaves Base empty if only the demangler can tell it.
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool unqualified(StringRef &Base, bool IsOwn) {
    take('L');
    if (isDigit(*At)) {
      if (!identifier(Base))
        return false;
    } else if (take('U')) {
      Base = "";
      if (IsOwn)
        NumParameters = 0;
      if (!unnamedType())
        return false;
    } else {
      Base = At == End ? "" : operatorName({At, 2});
      if (Base.empty())
        return false;
      At += 2;
    }
    return true;
  }

  bool abiTags() {
    for (StringRef Tag; take('B');)
      if (!identifier(Tag))
        return false;
    return true;
  }

  /// After the `N`. \p Own is null for the name of a type.
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool nested(LastComponent *Own) {
    take('K');
    const char *Begin = At;
    // What a constructor would be called.
    StringRef Class;
    bool EndsInArguments = false, HasComponent = false;
    if (take('S')) {
      if (At[0] == 'a' && At[1] == 'I')
        Class = "allocator";
      if (!take('t') && !substitution(EndsInArguments))
        return false;
    } else if (take('T')) {
      if (!parameterType())
        return false;
      EndsInArguments = true;
    }
    while (!take('E')) {
      const char *Start = At;
      if (take('I')) {
        if (Start == Begin || EndsInArguments || !arguments(Own))
          return false;
        EndsInArguments = true;
      } else {
        bool IsInherited = At[0] == 'C' && At[1] == 'I';
        bool IsConstructor = At[0] == 'C' && (At[1 + IsInherited] == '1' ||
                                              At[1 + IsInherited] == '2');
        bool IsDestructor = At[0] == 'D' && At[1] >= '0' && At[1] <= '2';
        StringRef Base = Class;
        if (IsConstructor || IsDestructor) {
          if (Start == Begin || !Own)
            return false;
          At += 2 + IsInherited;
          if (IsInherited && !baseClass())
            return false;
        } else if (!unqualified(Base, Own)) {
          return false;
        }
        if (Own)
          *Own = {{StringRef(Begin, Start - Begin), Base, false, IsConstructor,
                   IsDestructor}};
        Class = isDigit(*Start) && *At != 'B' ? Base : "";
        EndsInArguments = false;
        HasComponent = true;
        if (!abiTags())
          return false;
        // Nothing but arguments follows a constructor.
        if ((IsConstructor || IsDestructor) && *At != 'E' && *At != 'I')
          return false;
      }
      // The whole name is no substitution; as a type it becomes one.
      if (*At != 'E' && !addSubstitution(EndsInArguments))
        return false;
      HasComponent |= !Own;
    }
    if (Own)
      Own->HasArguments = EndsInArguments;
    LastHadArguments = EndsInArguments;
    return HasComponent;
  }

  /// Of an inherited constructor. Its arguments count as the function's own.
  bool baseClass() {
    LastComponent Base;
    if (++Depth > MaxDepth || *At == 'Z' || !name(&Base))
      return false;
    --Depth;
    return true;
  }

  /// After the `Z`.
  bool local(LastComponent *Own) {
    size_t Outer = NumParameters;
    LastComponent Function;
    // An `s` is a string literal here, and a `d` a default argument.
    if (!encoding(Function) || !take('E') || *At == 'Z' || isLower(*At))
      return false;
    NumParameters = 0;
    if (!name(Own))
      return false;
    NumParameters = Own ? 0 : Outer;
    LastHadArguments = false;
    // A discriminator.
    if (At[0] == '_' && isDigit(At[1]))
      At += 2;
    else if (At[0] == '_' || isDigit(At[0]))
      return At[0] != '_' && !endsInDigits();
    return true;
  }

  /// The demangler takes such digits for a discriminator.
  bool endsInDigits() const {
    return std::all_of(At, End, [](char C) { return isDigit(C); });
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE bool name(LastComponent *Own) {
    if (take('N'))
      return nested(Own);
    if (take('Z'))
      return local(Own);
    const char *Begin = At;
    if (take('S') && !take('t'))
      return false;
    StringRef Scope(Begin, At - Begin), Base;
    if (!unqualified(Base, Own) || !abiTags())
      return false;
    bool HasOwn = take('I');
    if (HasOwn && !(addSubstitution() && arguments(Own)))
      return false;
    if (Own)
      *Own = {{Scope, Base}, HasOwn};
    LastHadArguments = HasOwn;
    return true;
  }

  /// After the `F`.
  bool functionType() {
    if (!type())
      return false;
    while (!take('E'))
      if (!type())
        return false;
    return true;
  }

  bool compoundType() {
    bool MayHaveArguments = false;
    switch (*At++) {
    case 'K':
      // A qualified function type is one substitution.
      return (take('F') ? functionType() : type()) && addSubstitution();
    case 'r':
      if (*At != 'P')
        return false;
      [[fallthrough]];
    case 'P':
    case 'R':
    case 'O':
      return type() && addSubstitution();
    case 'F':
      return functionType() && addSubstitution();
    case 'M':
      return type() && type() && addSubstitution();
    case 'A':
      digits();
      return take('_') && type() && addSubstitution();
    case 'T':
      return parameterType();
    case 'D':
      return take('n') || (take('p') && type() && addSubstitution());
    case 'S':
      if (*At == 't')
        break;
      return substitution(MayHaveArguments) &&
             (!take('I') || (arguments(false) && addSubstitution(true)));
    case 'N':
    case 'Z':
      break;
    default:
      if (!isDigit(At[-1]))
        return false;
    }
    --At;
    return name(nullptr) && addSubstitution(LastHadArguments);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE bool type() {
    if (isLetterOf(*At, "vwbcahstijlmxynofdegz")) {
      ++At;
      return true;
    }
    if (++Depth > MaxDepth || !compoundType())
      return false;
    --Depth;
    return true;
  }

  bool atEndOfEncoding() const { return At == End || *At == 'E' || *At == '.'; }

  bool encoding(LastComponent &Own) {
    NumParameters = 0;
    if (++Depth > MaxDepth || !name(&Own))
      return false;
    Own.IsFunction = !atEndOfEncoding();
    if (Own.IsFunction) {
      Own.HasReturnType =
          Own.HasArguments && !Own.IsConstructor && !Own.IsDestructor;
      if (Own.HasReturnType && !type())
        return false;
      if (!take('v'))
        do {
          if (!type())
            return false;
        } while (!atEndOfEncoding());
    }
    --Depth;
    return true;
  }

  const char *At, *End;
  unsigned Depth = 0;
  size_t NumParameters = 0, NumSubstitutions = 0;
  /// Of the name that was read last.
  bool LastHadArguments = false;
  /// By substitution. Template arguments cannot follow template arguments.
  std::array<bool, MaxSubstitutions> HasArguments;
};

} // namespace

std::optional<NameOutline> NameOutline::of(StringRef Mangled) {
  return Skimmer(Mangled).whole();
}

} // namespace fastindex::symbols
