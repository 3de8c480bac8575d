#include "fastindex/symbols/Demangler.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Demangle/Demangle.h"
#include <dlfcn.h>

using namespace llvm;

namespace fastindex::symbols {

using Real = ItaniumPartialDemangler;
static_assert(sizeof(Real) == sizeof(Demangler::Itanium));

static Real *real(const Demangler::Itanium *Parser) {
  return reinterpret_cast<Real *>(const_cast<Demangler::Itanium *>(Parser));
}

template <char *(Real::*Method)(char *, size_t *) const>
static char *print(const Demangler::Itanium *Parser, char *Buffer,
                   size_t *Size) {
  return (real(Parser)->*Method)(Buffer, Size);
}

Demangler Demangler::own() {
  return {LLVM_VERSION_MAJOR,
          [](Itanium *Parser) { new (Parser) Real; },
          [](Itanium *Parser) { real(Parser)->~Real(); },
          [](Itanium *Parser, const char *Mangled) {
            return real(Parser)->partialDemangle(Mangled);
          },
          [](const Itanium *Parser) { return real(Parser)->isCtorOrDtor(); },
          print<&Real::getFunctionBaseName>,
          print<&Real::getFunctionDeclContextName>,
          print<&Real::finishDemangle>,
          rustDemangle,
          dlangDemangle};
}

Expected<Demangler> Demangler::in(void *Library, unsigned Major) {
  Demangler Found{Major};
  std::string Missing;
  auto Find = [&]<class Function>(Function &Into, const std::string &Symbol) {
    Into = reinterpret_cast<Function>(dlsym(Library, Symbol.c_str()));
    if (!Into)
      Missing = Symbol;
  };
  std::string Class = "4llvm23ItaniumPartialDemangler";
  std::string TakesView = "ESt17basic_string_viewIcSt11char_traitsIcEE";
  Find(Found.Construct, "_ZN" + Class + "C1Ev");
  Find(Found.Destroy, "_ZN" + Class + "D1Ev");
  Find(Found.Fails, "_ZN" + Class + "15partialDemangleEPKc");
  Find(Found.IsCtorOrDtor, "_ZNK" + Class + "12isCtorOrDtorEv");
  Find(Found.BaseName, "_ZNK" + Class + "19getFunctionBaseNameEPcPm");
  Find(Found.Context, "_ZNK" + Class + "26getFunctionDeclContextNameEPcPm");
  Find(Found.Whole, "_ZNK" + Class + "14finishDemangleEPcPm");
  Find(Found.Rust, "_ZN4llvm12rustDemangle" + TakesView);
  Find(Found.D, "_ZN4llvm13dlangDemangle" + TakesView);
  if (!Missing.empty())
    return createStringError("LLVM " + Twine(Major) + " does not export " +
                             Missing);
  return Found;
}

} // namespace fastindex::symbols
