#ifndef FASTINDEX_INDEX_REGEXSEARCH_H
#define FASTINDEX_INDEX_REGEXSEARCH_H

#include "fastindex/index/Index.h"
#include "llvm/Support/Regex.h"

namespace fastindex {

/// A POSIX extended expression. Most that people type, and all that Tab makes,
/// are plain text with an anchor at most, and need no regex engine.
class NamePattern {
public:
  static llvm::Expected<NamePattern> create(llvm::StringRef Pattern,
                                            bool IgnoreCase);

  /// Text that every match contains; empty if none is certain.
  llvm::StringRef literal() const { return Literal; }
  /// Whether every name that matches begins with the literal.
  bool beginsWithLiteral() const { return AtStart; }

  /// A quick test: false if \p Name lacks the literal.
  bool mayMatch(const char *Name) const;
  bool matches(llvm::StringRef Name) const;

private:
  NamePattern() = default;

  std::string Literal;
  bool AtStart = false, AtEnd = false;
  /// None if the literal and the anchors are all of the pattern.
  std::optional<llvm::Regex> Engine;
};

/// The names in \p Tables that match a POSIX extended expression, in the
/// index's order. Each distinct name is matched at most once, in parallel.
llvm::Expected<std::vector<IndexedName>> searchNames(const Index &Names,
                                                     TableSet Tables,
                                                     llvm::StringRef Pattern,
                                                     bool IgnoreCase = false);

} // namespace fastindex

#endif
