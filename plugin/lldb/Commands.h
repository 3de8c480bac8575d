// The `fastindex` command in LLDB.

#ifndef FASTINDEX_PLUGIN_LLDB_COMMANDS_H
#define FASTINDEX_PLUGIN_LLDB_COMMANDS_H

#include "lldb/Core.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace fastindex::plugin {

/// \p State must outlive the debugger.
void addCommands(lldb::SBDebugger &Debugger, const Activation &State);

struct Invocation {
  const Activation &State;
  llvm::ArrayRef<llvm::StringRef> Args;
  /// Shown even if the command then fails.
  llvm::raw_ostream &Out;
};

llvm::Error runStatus(const Invocation &Command);
llvm::Error runVerify(const Invocation &Command);

} // namespace fastindex::plugin

#endif
