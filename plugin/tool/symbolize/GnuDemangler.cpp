#include "tool/symbolize/GnuDemangler.h"
#include <memory>

// Or libiberty declares another `basename` than the C library.
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

using namespace llvm;

namespace fastindex::tool {

/// Without its own limit, the demangler takes stack for each letter.
static constexpr size_t MaxMangledSize = 16 << 10;

bool isGnuStyle(const std::string &Style) {
  return cplus_demangle_name_to_style(Style.c_str()) != unknown_demangling;
}

std::function<std::string(const char *)> gnuDemangler(const std::string &Style,
                                                      bool LimitsRecursion) {
  demangling_styles Chosen = cplus_demangle_name_to_style(Style.c_str());
  int Options = Chosen | DMGL_PARAMS | DMGL_ANSI |
                (LimitsRecursion ? 0 : DMGL_NO_RECURSE_LIMIT);
  return [=](const char *Name) -> std::string {
    // Marks before the name, and a version after it, are kept as they are.
    StringRef Whole = Name, Body = Whole.ltrim(".$").split('@').first;
    if (Chosen == no_demangling || Body.size() > MaxMangledSize)
      return Name;
    std::unique_ptr<char, decltype(&std::free)> Text(
        cplus_demangle(Body.str().c_str(), Options), std::free);
    return Text ? std::string(Name, Body.begin()) + Text.get() + Body.end()
                : Name;
  };
}

} // namespace fastindex::tool
