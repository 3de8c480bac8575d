#ifndef FASTINDEX_SUPPORT_TEXT_H
#define FASTINDEX_SUPPORT_TEXT_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace fastindex {

/// \p Text with control characters spelled `\xNN`, so that a name from a
/// binary can neither drive a terminal nor start a line.
std::string printable(llvm::StringRef Text);

/// \p Text as valid UTF-8, which JSON requires.
std::string jsonText(llvm::StringRef Text);

/// Such as `512 B` or `1.5 GiB`.
std::string formatSize(uint64_t Size);

} // namespace fastindex

#endif
