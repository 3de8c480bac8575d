// A search for functions by name, and Tab's search, seen from a symbol file.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_FUNCTIONSEARCH_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_FUNCTIONSEARCH_H

#include "lldb/API/SBSymbolContext.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

/// How LLDB treats a `LookupInfo`.
struct LookupRules {
  /// It afterwards drops each function whose name lacks the text asked for.
  bool Prunes;
  /// From LLDB 22, "any" becomes one lookup for each language that LLDB knows.
  lldb::LanguageType Language;
};
LookupRules rulesOf(const void *LookupInfo);

/// Gives \p Use a `LookupInfo` for the linkage name \p Pooled.
void withLookupInfo(const char *Pooled, llvm::function_ref<void(Word)> Use);

/// The namespaces around its function, or the one that is inlined there.
const char *scopeOf(SymbolFile &File, lldb::SBSymbolContext &Context);

/// Makes \p Context one that LLDB does not prune from a lookup of \p Pooled. It
/// then has no function, but a block without a name, or a symbol of that name.
void shieldFromPruning(lldb::SBSymbolContext &Context, const char *Pooled,
                       Word SymbolVptr);

/// Whether \p Regex is the member of a `SymbolCompleter`, whose interpreter has
/// \p InterpreterVptr.
bool isForCompletion(const void *Regex, Word InterpreterVptr);
Word completingInterpreter(const void *Regex);
void addCompletion(const void *Regex, const char *Pooled);

} // namespace fastindex::plugin::access

#endif
