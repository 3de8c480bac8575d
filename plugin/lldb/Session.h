// The plugin's state, which all debuggers of a process share. Thread-safe.

#ifndef FASTINDEX_PLUGIN_LLDB_SESSION_H
#define FASTINDEX_PLUGIN_LLDB_SESSION_H

#include "fastindex/support/Settings.h"
#include "lldb/Sdk.h"

namespace fastindex::plugin {

class HeldFile;
class ModuleIndex;

namespace session {

std::shared_ptr<const Settings> settings();
void changeSettings(const Settings &New);

/// Whether LLDB will ask for a new module's index at once. If the user has said
/// no to that, we do no work ahead of need either.
bool lldbPreloads();
/// Call it once, before the seam is active.
llvm::Error watchLldbSettings(lldb::SBDebugger &Debugger);

/// False if the debugger had loaded the plugin before.
bool addDebugger(uint64_t Id);
std::vector<uint64_t> debuggers();

std::shared_ptr<ModuleIndex> findModule(const sdk::SymbolFile &File);
/// Call it with the module's mutex held, or before others know the file.
std::shared_ptr<ModuleIndex> addModule(sdk::SymbolFile &File,
                                       std::shared_ptr<HeldFile> Held);
/// The same, for a file that LLDB made before the plugin was loaded.
std::shared_ptr<ModuleIndex> moduleFor(sdk::SymbolFile &File);
void dropModule(const sdk::SymbolFile &File);
/// Visits the modules that are alive, oldest first, each with its mutex held.
void forEachModule(llvm::function_ref<void(ModuleIndex &)> Visit);
/// Null unless the section is a compressed one of a known module.
std::shared_ptr<HeldFile> holderOf(const sdk::Section &Which);

} // namespace session
} // namespace fastindex::plugin

#endif
