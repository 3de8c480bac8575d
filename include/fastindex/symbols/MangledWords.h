#ifndef FASTINDEX_SYMBOLS_MANGLEDWORDS_H
#define FASTINDEX_SYMBOLS_MANGLEDWORDS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace fastindex::symbols {

/// Parts of \p Text that an Itanium name must contain if its demangled form
/// contains \p Text. Longest first.
llvm::SmallVector<llvm::StringRef> mangledWords(llvm::StringRef Text);

} // namespace fastindex::symbols

#endif
