#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGGER_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGGER_H

#include "lldb/API/SBCommandInterpreter.h"
#include "lldb/API/SBDebugger.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

/// One of LLDB's global settings, which can then be read on any thread; the SB
/// API would take locks. Null if there is no such setting of that kind.
Kept *findSwitch(lldb::SBDebugger &Debugger, llvm::StringRef Setting);
Kept *findPaths(lldb::SBDebugger &Debugger, llvm::StringRef Setting);
/// These take the pointee of what those gave.
bool isOn(const void *Switch);
void visitPaths(const void *Paths,
                llvm::function_ref<void(llvm::StringRef)> Visit);

/// Empty if it has none.
llvm::StringRef sysrootOf(lldb::SBPlatform &Platform);
/// A `RegularExpression` that LLDB has compiled, or null.
Kept *compileRegex(lldb::SBDebugger &Debugger, llvm::StringRef Pattern);

/// Unlike LLDB's own test, sees Ctrl-C from any thread.
bool isInterrupted(lldb::SBDebugger &Debugger);
/// Whether the members around the one that isInterrupted reads are in place.
/// The same for the debugger of a `CommandInterpreter`.
bool isInterpreterInterrupted(Word Interpreter);
bool knowsInterpreter(lldb::SBDebugger &Debugger);

/// The caller owns it.
ProgressBar *showProgress(llvm::MutableArrayRef<lldb::SBDebugger> Debuggers,
                          llvm::StringRef Subject);

struct Subcommand {
  const char *Name, *Help, *Syntax;
  /// LLDB will own it.
  lldb::SBCommandPluginInterface *Runner;
};
/// It is here since `SBCommand` has an inline destructor.
void addCommands(lldb::SBDebugger &Debugger, const char *Name, const char *Help,
                 llvm::ArrayRef<Subcommand> Parts);

/// No listener hears of it from now on. False if its listeners were not found.
bool silence(lldb::SBBroadcaster &Public);

} // namespace fastindex::plugin::access

#endif
