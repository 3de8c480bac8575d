#ifndef FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_HOSTDEMANGLER_H
#define FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_HOSTDEMANGLER_H

#include "fastindex/symbols/Demangler.h"

namespace fastindex::plugin::bridge {

/// Must succeed before hostDemangler is called.
llvm::Error findDemangler();
/// It treats each name as this LLDB does.
const symbols::Demangler &hostDemangler();

} // namespace fastindex::plugin::bridge

#endif
