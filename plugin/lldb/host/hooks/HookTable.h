#ifndef FASTINDEX_PLUGIN_LLDB_HOST_HOOKS_HOOKTABLE_H
#define FASTINDEX_PLUGIN_LLDB_HOST_HOOKS_HOOKTABLE_H

#include "lldb/API/SBDebugger.h"
#include "lldb/host/seam/Seam.h"

namespace fastindex::plugin::bridge {

/// Every slot that we replace.
std::vector<seam::Hook> hookTable();

// IndexHooks.cpp
seam::Handler onIndexCall;
/// Tells \p Target of each index that the debugger's targets already have.
void findIndexes(lldb::SBDebugger &Debugger, Hooks &Target);

// FileHooks.cpp
seam::Handler onFileOpened, onFileClosed, onWasSavedToCache, onReportSplitFiles,
    onResolveAddress, onParseLineTable, onReadSection, onParseSymtab,
    onSetLoadAddress;

// MovedDwarfHooks.cpp
seam::Handler onParseBlocks, onGetTypeSystem;

// SymbolSearchHooks.cpp
seam::Handler onRegexSearch, onGetSymtab, onLookupCommand;
/// From the self-check: where `Module::FindFunctions` asks for the table.
void setSymbolSearchSite(Word ReturnAddress);
/// And where `image lookup -s` does.
void setSymbolLookupSite(Word ReturnAddress);

// TypeHooks.cpp
seam::Handler onParseType;
/// False in an LLDB that the self-check found to drop no specialization.
bool watchesTypes();

// RustHooks.cpp
seam::Handler onNameSearch;
/// Does nothing unless the search is Tab's.
void completeRustNames(Hooks &Target, const Call &RegexSearch);
/// The interpreter in which Tab makes this search, or zero.
Word completerOf(Hooks &Target, const Call &RegexSearch);
/// What the self-check learns.
struct FunctionSearchFacts {
  bool HasUnprunedLookup = false;
  Word InterpreterVptr = 0;
};
void setFunctionSearchFacts(const FunctionSearchFacts &Proved);

// BreakpointHooks.cpp
seam::Handler onLineSearch, onUnitPasses;

} // namespace fastindex::plugin::bridge

#endif
