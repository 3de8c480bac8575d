#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_COMPILEUNIT_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_COMPILEUNIT_H

#include "lldb/contract/Rows.h"
#include "lldb/host/abi/RawVector.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

/// Among all the units of its file, type units included.
uint64_t unitIndex(const CompileUnit &Unit);

bool hasLines(const CompileUnit &Unit);
/// Gives a unit that has none an empty line table, for the caller to fill.
RawVector<HostLine> &newLines(CompileUnit &Unit);
/// Has \p Parse make the unit another table, and compares it with its own.
bool hasSameLines(CompileUnit &Unit, llvm::function_ref<void()> Parse);

/// See KeptAnswer in contract/Hooks.h. False if there is none.
bool findKeptAnswer(CompileUnit &Unit, const FileSpec &File, uint32_t Line,
                    uint64_t &Address);

} // namespace fastindex::plugin::access

#endif
