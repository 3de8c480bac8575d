#ifndef FASTINDEX_INDEX_REGEXSEARCH_H
#define FASTINDEX_INDEX_REGEXSEARCH_H

#include "fastindex/index/Index.h"

namespace fastindex {

/// The names in \p Tables that match a POSIX extended expression, in the
/// index's order. Each distinct name is matched at most once, in parallel.
llvm::Expected<std::vector<IndexedName>> searchNames(const Index &Names,
                                                     TableSet Tables,
                                                     llvm::StringRef Pattern,
                                                     bool IgnoreCase = false);

/// Text that every match of \p Pattern contains; empty if none is certain.
std::string requiredLiteral(llvm::StringRef Pattern);

} // namespace fastindex

#endif
