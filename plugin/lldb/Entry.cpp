#include "lldb/Core.h"
#include "lldb/host/undeclared/KnownLayouts.h"

using namespace fastindex::plugin;

bool fastindexStart(lldb::SBDebugger &Debugger, bool IsLastChance) {
  return start(Debugger, expectedLayout(), IsLastChance);
}
