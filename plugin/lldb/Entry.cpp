#include "lldb/Core.h"
#include "lldb/host/undeclared/KnownLayouts.h"

using namespace fastindex::plugin;

void fastindexStart(lldb::SBDebugger &Debugger) {
  start(Debugger, expectedLayout());
}
