#ifndef FASTINDEX_PLUGIN_LLDB_CORE_H
#define FASTINDEX_PLUGIN_LLDB_CORE_H

#include "lldb/API/SBDebugger.h"
#include "lldb/host/abi/Layout.h"

namespace fastindex::plugin {

/// Takes over on the first call in a process, if \p Assumed proves true, and
/// adds the commands to each new debugger. If it does not, and this is not the
/// last core that the loader will try, it leaves no trace and gives false.
bool start(lldb::SBDebugger &Debugger, const Layout &Assumed,
           bool IsLastChance);

} // namespace fastindex::plugin

/// What the loader calls.
extern "C" [[gnu::visibility("default")]] bool
fastindexStart(lldb::SBDebugger &Debugger, bool IsLastChance);

#endif
