// The part of Sdk.h that concerns a debugger as a whole.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SDKDEBUGGER_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SDKDEBUGGER_H

#include "lldb/API/SBDebugger.h"
#include "lldb/host/Sdk.h"

namespace fastindex::plugin::sdk {

/// One of LLDB's global on/off settings, which can then be read on any thread;
/// the SB API would take locks. Null if there is no such setting.
std::function<bool()> findSwitch(lldb::SBDebugger &Debugger,
                                 llvm::StringRef Setting);
/// The same for a list of paths.
std::function<std::vector<std::string>()> findPaths(lldb::SBDebugger &Debugger,
                                                    llvm::StringRef Setting);
/// That of the selected platform; empty if it has none.
std::string sysrootOf(lldb::SBDebugger &Debugger);
/// A `RegularExpression` that LLDB has compiled, or null.
std::shared_ptr<const void> compileRegex(lldb::SBDebugger &Debugger,
                                         llvm::StringRef Pattern);

/// Unlike LLDB's own test, sees Ctrl-C from any thread.
bool isInterrupted(lldb::SBDebugger &Debugger);
/// Whether the members around the one that isInterrupted reads are in place.
bool knowsInterpreter(lldb::SBDebugger &Debugger);

std::unique_ptr<ProgressBar>
showProgress(std::vector<lldb::SBDebugger> Debuggers, std::string Subject);

} // namespace fastindex::plugin::sdk

#endif
