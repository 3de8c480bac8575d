// The program of an `llvm::Regex`, which alone knows whether case is ignored.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_REGULAREXPRESSION_H
#define FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_REGULAREXPRESSION_H

#include "lldb/contract/Hooks.h"
#include "lldb/host/abi/Memory.h"

namespace fastindex::plugin {

lookup::Matches readRegex(Word Expression, TableSet Tables);
/// Whether readRegex would follow only pointers that lead somewhere.
bool canReadRegex(Word Expression);

} // namespace fastindex::plugin

#endif
