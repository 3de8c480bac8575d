// Reads an Itanium name without building the demangler's tree. It knows only
// the common part of the grammar, on which all releases of LLVM agree.

#ifndef FASTINDEX_PLUGIN_SYMBOLS_NAMEOUTLINE_H
#define FASTINDEX_PLUGIN_SYMBOLS_NAMEOUTLINE_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace fastindex::symbols {

struct NameOutline {
  /// Still mangled. The same bytes always stand for the same scope.
  llvm::StringRef Scope;
  /// As the demangler prints it, but for a destructor's tilde.
  llvm::StringRef Base;
  /// Not data, a Rust name, or a clone with a suffix such as `.cold`.
  bool IsFunction = false;
  bool IsConstructor = false, IsDestructor = false;
  /// The demangler prints it before the name.
  bool HasReturnType = false;

  /// None unless the demangler surely accepts \p Mangled, which a NUL follows.
  static std::optional<NameOutline> of(llvm::StringRef Mangled);
};

} // namespace fastindex::symbols

#endif
