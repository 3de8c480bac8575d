// The `fastindex` command in LLDB.

#ifndef FASTINDEX_PLUGIN_LLDB_COMMANDS_COMMANDS_H
#define FASTINDEX_PLUGIN_LLDB_COMMANDS_COMMANDS_H

#include "lldb/API/SBDebugger.h"
#include "lldb/module/Plugin.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace fastindex::plugin {

struct Activation {
  Plugin &Owner;
  unsigned LldbMajor;
  /// Empty if the plugin has taken over.
  std::string Problem;
  double SelfCheckSeconds = 0;
};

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
