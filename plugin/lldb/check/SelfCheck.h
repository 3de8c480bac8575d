#ifndef FASTINDEX_PLUGIN_LLDB_CHECK_SELFCHECK_H
#define FASTINDEX_PLUGIN_LLDB_CHECK_SELFCHECK_H

#include "lldb/host/bridge/LldbHost.h"

namespace fastindex::plugin {

/// Installs the hooks and runs every probe, whatever the user has turned off.
/// Each settles one proof in \p Switches. The error is for those that nothing
/// works without. The seam must be prepared, and not yet active.
llvm::Error selfCheck(lldb::SBDebugger &Debugger, bridge::LldbHost &Real,
                      Features &Switches);

} // namespace fastindex::plugin

#endif
