// Each probe proves, against the running LLDB, what one part of host/ assumes.
// The seam is not yet active.

#ifndef FASTINDEX_PLUGIN_LLDB_CHECK_PROBES_H
#define FASTINDEX_PLUGIN_LLDB_CHECK_PROBES_H

#include "lldb/check/ProbeModule.h"
#include "lldb/check/ProbeTarget.h"
#include "lldb/host/bridge/LldbHost.h"

namespace fastindex::plugin::probe {

/// What the probes work with.
struct Lab {
  lldb::SBDebugger &Debugger;
  bridge::LldbHost &Real;
  const Host &Lldb = Real.Lldb;
  ProbeModule Plain{"plain", Class::ManualIndex};
  ProbeTarget Target{Debugger};
};
using Probe = llvm::Error(Lab &);

inline llvm::Error require(bool Holds, const char *Otherwise) {
  return Holds ? llvm::Error::success() : llvm::createStringError(Otherwise);
}

// IndexProbes.cpp. Nothing works without the first two.
Probe baseClasses, manualIndex, debugNamesIndex;
// LookupProbes.cpp
Probe functionScope, functionSearch, functionCallback, typeScope, regex;
// FileProbes.cpp
Probe sectionReads, splitUnits, loadNotice;
// UnitProbes.cpp
Probe abbreviations, addressMap, dieTables, lineTables, unitWorkers,
    lineWorkers, blocks;
// TypeProbes.cpp
Probe templates;
// BreakpointProbes.cpp
Probe resolver, locations, nearestAnswer;
// SummaryProbe.cpp
Probe summaries;
// SymbolProbes.cpp
Probe symbolClasses, symbolTable, symbolSearch, lookupCommand;

} // namespace fastindex::plugin::probe

#endif
