// Demangling is slow, and most names cannot hold the text that is looked for.
// The demangler copies each identifier from the mangled name, so a name that
// lacks a word of the text can be passed over. The work lies in the exceptions:
// the demangler's own words, words that it joins, and string literals.

#ifndef FASTINDEX_INDEX_MANGLEDWORDS_H
#define FASTINDEX_INDEX_MANGLEDWORDS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace fastindex {

class MangledWords {
public:
  /// With \p AtStart, the demangled name must begin with \p Text.
  MangledWords(llvm::StringRef Text, bool AtStart);

  /// False only if the Itanium name \p Mangled, once demangled, surely lacks
  /// the text.
  bool mayBeIn(const char *Mangled) const;

private:
  struct Spelling {
    std::string Text;
    /// No letter stands before it.
    bool BeginsName = false;

    bool isIn(const char *Mangled) const;
  };
  /// One of these is in the mangled name. Each is the end of the one before.
  using Word = llvm::SmallVector<Spelling, 1>;

  void add(llvm::StringRef Text, bool BeginsName, llvm::StringRef After);

  /// Longest first.
  llvm::SmallVector<Word, 0> Words;
};

} // namespace fastindex

#endif
