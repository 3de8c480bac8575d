// Each probe proves, against the running LLDB, what one part of host/ assumes.
// The seam must be installed and not yet active.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_PROBES_H
#define FASTINDEX_PLUGIN_LLDB_HOST_PROBES_H

#include "lldb/host/LldbHost.h"
#include "lldb/host/ProbeModule.h"

namespace fastindex::plugin::probe {

// IndexProbes.cpp

/// What nothing works without. The other probes rely on it.
llvm::Error manualIndex(Host &Lldb, ProbeModule &Plain);
llvm::Error debugNamesIndex(Host &Lldb);

// FeatureProbes.cpp

llvm::Error functionScope(ProbeModule &Plain);
llvm::Error functionCallback(ProbeModule &Plain);
llvm::Error typeScope(ProbeModule &Plain);
llvm::Error symbolSearch(ProbeModule &Plain);
llvm::Error regex(lldb::SBDebugger &Debugger);
llvm::Error sectionReads(Host &Lldb, ProbeModule &Plain);
llvm::Error splitUnits(Host &Lldb);
llvm::Error addressMap(Host &Lldb, ProbeModule &Plain);
llvm::Error dieTables(Host &Lldb, ProbeModule &Plain);
llvm::Error lineTables(Host &Lldb, ProbeModule &Plain);
/// That LLDB takes the substitutes that a worker is given.
llvm::Error unitWorkers(ProbeModule &Plain);
llvm::Error lineWorkers(ProbeModule &Plain);
llvm::Error breakpointSearch(ProbeModule &Plain);
llvm::Error lineAnswer(ProbeModule &Plain);
llvm::Error interpreter(lldb::SBDebugger &Debugger);

// SymbolProbe.cpp

llvm::Error symbolTable(LldbHost &Lldb, bool InternsDirectly);

} // namespace fastindex::plugin::probe

#endif
