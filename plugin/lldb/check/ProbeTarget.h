#ifndef FASTINDEX_PLUGIN_LLDB_CHECK_PROBETARGET_H
#define FASTINDEX_PLUGIN_LLDB_CHECK_PROBETARGET_H

#include "lldb/API/SBDebugger.h"
#include "lldb/API/SBTarget.h"
#include "llvm/Support/Error.h"

namespace fastindex::plugin {

/// Only a target has breakpoints, load addresses and searches by regex. This
/// one tells no listener, and the debugger is as before once it is destroyed.
class ProbeTarget {
public:
  explicit ProbeTarget(lldb::SBDebugger &Debugger) : Debugger(Debugger) {}
  ~ProbeTarget();
  ProbeTarget(const ProbeTarget &) = delete;

  /// Makes it at the first call.
  llvm::Expected<lldb::SBTarget &> get();

private:
  lldb::SBDebugger &Debugger;
  lldb::SBTarget Selected, Own;
  lldb::ScriptLanguage Language = Debugger.GetScriptLanguage();
  bool IsSilent = false;
};

} // namespace fastindex::plugin

#endif
