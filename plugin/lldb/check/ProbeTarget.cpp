#include "lldb/check/ProbeTarget.h"
#include "lldb/API/SBBroadcaster.h"
#include "lldb/host/access/Debugger.h"

using namespace llvm;

namespace fastindex::plugin {

Expected<lldb::SBTarget &> ProbeTarget::get() {
  if (!Own.IsValid()) {
    // LLDB 23 would start Python, to look for the scripts of each module.
    Debugger.SetScriptLanguage(lldb::eScriptLanguageNone);
    Selected = Debugger.GetSelectedTarget();
    Own = Debugger.CreateTarget("");
    if (!Own.IsValid())
      return createStringError("LLDB makes no empty target");
    lldb::SBBroadcaster Events = Own.GetBroadcaster();
    IsSilent = access::silence(Events);
    // It has copies of those that the user has set for every target.
    if (IsSilent)
      Own.DeleteAllBreakpoints();
  }
  if (!IsSilent)
    return createStringError("a target has its listeners elsewhere");
  return Own;
}

ProbeTarget::~ProbeTarget() {
  Debugger.SetScriptLanguage(Language);
  if (Debugger.DeleteTarget(Own) && Selected.IsValid())
    Debugger.SetSelectedTarget(Selected);
}

} // namespace fastindex::plugin
