// For Tab and for a regex breakpoint, stock LLDB demangles every symbol and
// runs the regex on each. Most mangled names lack a word of the pattern, and so
// cannot match. We demangle only the rest, in parallel, and leave the result in
// the symbol as LLDB would.
#ifndef FASTINDEX_PLUGIN_LLDB_SYMBOLS_SYMBOLSEARCH_H
#define FASTINDEX_PLUGIN_LLDB_SYMBOLS_SYMBOLSEARCH_H

#include "lldb/contract/Hooks.h"

namespace fastindex::plugin {

llvm::Expected<std::vector<uint32_t>>
findMatchingFunctions(NamePool &Pool, SymtabFunctions &Table,
                      const lookup::Matches &Question);

} // namespace fastindex::plugin

#endif
