#ifndef FASTINDEX_SYMBOLS_MANGLEDWORDS_H
#define FASTINDEX_SYMBOLS_MANGLEDWORDS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace fastindex::symbols {

struct MangledWord {
  std::string Text;
  /// No letter stands before it.
  bool BeginsName = false;

  bool isIn(const char *Mangled) const;
};

/// Parts of \p Text that an Itanium name must contain if its demangled form
/// contains \p Text, or with \p AtStart begins with it. Longest first.
llvm::SmallVector<MangledWord, 0> mangledWords(llvm::StringRef Text,
                                               bool AtStart);

} // namespace fastindex::symbols

#endif
