#ifndef FASTINDEX_PLUGIN_LLDB_CORE_H
#define FASTINDEX_PLUGIN_LLDB_CORE_H

#include "lldb/API/SBDebugger.h"
#include "lldb/host/abi/Layout.h"

namespace fastindex::plugin {

/// Takes over on the first call in a process, if \p Assumed proves true, and
/// adds the commands to each new debugger.
void start(lldb::SBDebugger &Debugger, const Layout &Assumed);

} // namespace fastindex::plugin

/// What the loader calls.
extern "C" [[gnu::visibility("default")]] void
fastindexStart(lldb::SBDebugger &Debugger);

#endif
