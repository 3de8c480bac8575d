#include "lldb/Core.h"
#include "lldb/Sdk.h"

using namespace fastindex::plugin;

void fastindexStart(lldb::SBDebugger &Debugger) {
  start(Debugger, Layout::forLldb(sdk::majorVersion()));
}
