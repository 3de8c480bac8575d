// The LLDB that we are loaded into, behind the interfaces of contract/Host.h.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_LLDBHOST_H
#define FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_LLDBHOST_H

#include "lldb/host/bridge/LldbDebuggers.h"
#include "lldb/host/bridge/LldbPool.h"

namespace fastindex::plugin::bridge {

// These have no state. Each is in the Lldb*.cpp of its name.
Statistics &statistics();
ObjectFiles &objectFiles();
NameIndexes &nameIndexes();
SplitUnits &splitUnits();
UnitTables &unitTables();
StockOracle &stockOracle();
WorkerGate &workerGate();

/// Each part may be used once the self-check has proved it.
struct LldbHost {
  explicit LldbHost(const Features &Switches) : Pool(Switches) {}

  LldbPool Pool;
  LldbDebuggers User;
  const Host Lldb{Pool,          statistics(),  User,
                  objectFiles(), nameIndexes(), splitUnits(),
                  unitTables(),  stockOracle(), workerGate()};
};

} // namespace fastindex::plugin::bridge

#endif
