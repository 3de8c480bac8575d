#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_FUNCTION_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_FUNCTION_H

#include "lldb/API/SBFunction.h"
#include "lldb/host/access/Edge.h"

namespace lldb_private {
class Function;
} // namespace lldb_private

namespace fastindex::plugin::access {

using lldb_private::Function;

/// For each call that is inlined in \p Of, whose blocks LLDB has parsed.
/// \p FileOf gives the number, in that unit, of the file that declares the
/// callee. False keeps the file that LLDB has.
void setInlinedFiles(
    Function &Of,
    llvm::function_ref<bool(uint64_t Die, uint64_t &Number)> FileOf);

/// Whether \p Of is \p Public, with its block and its unit's files where the
/// SDK says.
bool hasDeclaredMembers(Function &Of, lldb::SBFunction &Public);

} // namespace fastindex::plugin::access

#endif
