// Releases of LLVM print some names differently, and accept different ones, so
// an LLDB's symbols need its own demangler. A static LLDB does not export that.
// It does demangle a symbol whose name is asked for, so every text that a user
// sees comes from there.
//
// That would be too slow for the base names of all functions, since it prints
// and pools the whole name. Our demangler finds those, and LLDB is asked only
// whether it accepts a name that has a construct on which releases disagree.

#include "lldb/host/bridge/HostDemangler.h"
#include "lldb/API/SBDebugger.h"
#include "lldb/host/abi/LoadedImage.h"
#include "lldb/host/access/debuginfo/Queries.h"
#include "lldb/host/access/symtab/Symtab.h"
#include "lldb/host/seam/Seam.h"
#include "support/Hash.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using fastindex::symbols::Demangler;

namespace fastindex::plugin::bridge {

namespace {

Demangler Chosen;

const char *askLldb(StringRef Mangled) {
  return access::haveLldbDemangle(access::intern(Mangled),
                                  seam::vtable(Class::Symbol).live());
}

/// It may also see such a code inside an identifier, which only costs time.
bool mayBeDisputed(const char *Name) {
  auto IsOneOf = [](char C, const char *Set) {
    return C && std::strchr(Set, C);
  };
  for (const char *At = Name; (At = std::strpbrk(At, "DQTcps")) && At[1];
       ++At) {
    char Next = At[1], Third = At[2];
    bool IsCode = isDigit(Third) || IsOneOf(Third, "NST");
    switch (*At) {
    case 'D': // Fixed-point types, _BitInt, bfloat16 and pack indexing.
      if ((IsOneOf(Next, "AR") && IsOneOf(Third, "ijlmst")) ||
          (IsOneOf(Next, "BUFy") && IsCode))
        return true;
      break;
    case 'Q': // A requires clause.
      if (Next != 'u')
        return true;
      break;
    case 'T': // A constrained parameter.
      if (Next == 'k')
        return true;
      break;
    case 'c': // A call without argument-dependent lookup.
      if (Next == 'p' && (isDigit(Third) || IsOneOf(Third, "os")))
        return true;
      break;
    case 'p': // operator->*
      if (Next == 'm' && IsOneOf(Third, "BEI"))
        return true;
      break;
    default: // An indexed pack in an expression.
      if (Next == 'y' && IsOneOf(Third, "Tf"))
        return true;
    }
  }
  return false;
}

struct Parser {
  static Parser &of(const Demangler::Itanium *State) {
    return *static_cast<Parser *>(State->Members[0]);
  }

  ItaniumPartialDemangler Ours;
  const char *Mangled = nullptr;
  bool OursFailed = false;
};

template <char *(ItaniumPartialDemangler::*Part)(char *, size_t *) const>
char *printOurs(const Demangler::Itanium *State, char *Buffer, size_t *Size) {
  return (Parser::of(State).Ours.*Part)(Buffer, Size);
}

char *printLldbs(const Demangler::Itanium *State, char *Buffer, size_t *Size) {
  const char *Text = askLldb(Parser::of(State).Mangled);
  size_t Needed = std::strlen(Text) + 1;
  if (Needed > std::exchange(*Size, Needed))
    Buffer = static_cast<char *>(safe_realloc(Buffer, Needed));
  return std::strcpy(Buffer, Text);
}

char *copyOfLldbs(std::string_view Mangled) { return strdup(askLldb(Mangled)); }

Demangler throughLldb(unsigned Identity) {
  using State = Demangler::Itanium;
  return {Identity,
          [](State *Into) { Into->Members[0] = new Parser; },
          [](State *Of) { delete &Parser::of(Of); },
          [](State *Of, const char *Mangled) {
            Parser &Own = Parser::of(Of);
            Own.Mangled = Mangled;
            Own.OursFailed = Own.Ours.partialDemangle(Mangled);
            return (Own.OursFailed || mayBeDisputed(Mangled)) &&
                   !*askLldb(Mangled);
          },
          [](const State *Of) { return Parser::of(Of).Ours.isCtorOrDtor(); },
          printOurs<&ItaniumPartialDemangler::getFunctionBaseName>,
          printOurs<&ItaniumPartialDemangler::getFunctionDeclContextName>,
          printLldbs,
          copyOfLldbs,
          copyOfLldbs,
          [](const State *Of) { return Parser::of(Of).OursFailed; }};
}

} // namespace

Error findDemangler() {
  unsigned Major = seam::layout().Major;
  StringRef Version = lldb::SBDebugger::GetVersionString();
  // A snapshot or a fork must not share cache files with the release.
  if (!Version.contains("version " + std::to_string(Major) + ".1."))
    Chosen = throughLldb(hash64(Version));
  else if (Major == Demangler::own().Major)
    Chosen = Demangler::own();
  else
    Chosen =
        expectedToOptional(Demangler::in(LoadedImage::lldb().handle(), Major))
            .value_or(throughLldb(Major));
  return StringRef(askLldb("_ZN5Probe6methodEv")) == "Probe::method()"
             ? Error::success()
             : createStringError("LLDB demangles a symbol in another way");
}

const Demangler &hostDemangler() { return Chosen; }

} // namespace fastindex::plugin::bridge
