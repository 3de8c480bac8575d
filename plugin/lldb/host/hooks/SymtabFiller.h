#ifndef FASTINDEX_PLUGIN_LLDB_HOST_HOOKS_SYMTABFILLER_H
#define FASTINDEX_PLUGIN_LLDB_HOST_HOOKS_SYMTABFILLER_H

#include "lldb/host/seam/Seam.h"

namespace fastindex::plugin::bridge {

/// For a call of `ObjectFileELF::ParseSymtab`. False, and \p Fill does not run,
/// if that would only pass it on to the module's main object file.
bool withEmptySymtab(const Call &Parse,
                     llvm::function_ref<void(EmptySymtab &)> Fill);

} // namespace fastindex::plugin::bridge

#endif
