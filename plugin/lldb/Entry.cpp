#include "lldb/Core.h"

using namespace fastindex::plugin;

void fastindexStart(lldb::SBDebugger &Debugger) {
  start(Debugger, Layout::expected());
}
