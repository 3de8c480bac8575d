// For Tab and for a regex breakpoint, stock LLDB demangles every symbol and
// runs the regex on each. Most mangled names lack a word of the pattern, and so
// cannot match. We demangle only the rest, in parallel, and leave the result in
// the symbol as LLDB would.
#ifndef FASTINDEX_PLUGIN_LLDB_SYMBOLS_SYMBOLSEARCH_H
#define FASTINDEX_PLUGIN_LLDB_SYMBOLS_SYMBOLSEARCH_H

#include "lldb/host/Hooks.h"

namespace fastindex::plugin {

/// \p InternsDirectly is as for Host::internAll.
llvm::Expected<std::vector<uint32_t>>
findMatchingFunctions(Host &Debugger, StockFunctions &Table,
                      const lookup::Matches &Question, bool InternsDirectly);

} // namespace fastindex::plugin

#endif
