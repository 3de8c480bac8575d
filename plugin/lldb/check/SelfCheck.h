#ifndef FASTINDEX_PLUGIN_LLDB_CHECK_SELFCHECK_H
#define FASTINDEX_PLUGIN_LLDB_CHECK_SELFCHECK_H

#include "lldb/host/LldbHost.h"

namespace fastindex::plugin {

/// Runs every probe. One that fails turns off its features; the error is for
/// those that nothing works without. The seam must be installed and not yet
/// active.
llvm::Error selfCheck(lldb::SBDebugger &Debugger, LldbHost &Lldb,
                      Features &Switches);

} // namespace fastindex::plugin

#endif
