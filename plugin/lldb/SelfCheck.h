#ifndef FASTINDEX_PLUGIN_LLDB_SELFCHECK_H
#define FASTINDEX_PLUGIN_LLDB_SELFCHECK_H

#include "lldb/API/SBDebugger.h"
#include "llvm/Support/Error.h"

namespace fastindex::plugin {

/// Proves the Layout, the SDK and the index rules against the running LLDB.
/// The seam must be installed and not yet active.
llvm::Error selfCheck(lldb::SBDebugger &Debugger);

} // namespace fastindex::plugin

#endif
