// Shows the text of a `std::string` that the program does not define.
//
// clang leaves the class, or just the one of its member `_M_dataplus`, to the
// debug package of libstdc++. LLDB then makes it an empty class of one byte, so
// its summary finds no text and a vector has 32 times its elements. The ABI
// fixes the layout, so we correct the size, and give the summary wherever
// LLDB's own has been chosen and has failed.
//
// A type system takes too long to make in the self-check. We check and hook the
// first one that LLDB makes for C++.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_HOOKS_STRINGHOOKS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_HOOKS_STRINGHOOKS_H

#include "lldb/API/SBDebugger.h"
#include "lldb/API/SBTypeSummary.h"
#include "lldb/host/seam/Seam.h"

namespace fastindex::plugin::bridge {

seam::Handler onBitSize, onNumChildren, onIsForcefullyCompleted, onSummary;

/// For a call of `GetTypeSystemForLanguage` that has returned.
void noticeTypeSystem(const Call &C);

/// It gives no text for a string whose definition LLDB has.
lldb::SBTypeSummary &stringSummary();
/// Call it once, after the self-check. \p Switches learns of a type system that
/// fails its check.
void watchStrings(lldb::SBDebugger &Debugger, Features &Switches);

} // namespace fastindex::plugin::bridge

#endif
