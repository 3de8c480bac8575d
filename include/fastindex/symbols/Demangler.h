#ifndef FASTINDEX_SYMBOLS_DEMANGLER_H
#define FASTINDEX_SYMBOLS_DEMANGLER_H

#include "llvm/Support/Error.h"
#include <string_view>

namespace fastindex::symbols {

/// The demanglers of one release of LLVM. Releases differ in which names they
/// accept and how they print them, so an LLDB's names need its own.
struct Demangler {
  /// An `llvm::ItaniumPartialDemangler`, and its methods.
  struct Itanium {
    std::array<void *, 2> Members;
  };
  using Printer = char *(*)(const Itanium *, char *Buffer, size_t *Size);

  unsigned Major = 0;
  void (*Construct)(Itanium *) = nullptr;
  void (*Destroy)(Itanium *) = nullptr;
  bool (*Fails)(Itanium *, const char *Mangled) = nullptr;
  bool (*IsCtorOrDtor)(const Itanium *) = nullptr;
  Printer BaseName = nullptr, Context = nullptr, Whole = nullptr;
  char *(*Rust)(std::string_view) = nullptr;
  char *(*D)(std::string_view) = nullptr;
  /// May be null. The name was accepted, but its parts are not known.
  bool (*LacksParts)(const Itanium *) = nullptr;

  /// That of the LLVM which is linked in.
  static Demangler own();
  /// That of the LLVM which a library from dlopen is, or uses.
  static llvm::Expected<Demangler> in(void *Library, unsigned Major);
};

} // namespace fastindex::symbols

#endif
