#ifndef FASTINDEX_PLUGIN_LLDB_CHECK_INLINEPOOL_H
#define FASTINDEX_PLUGIN_LLDB_CHECK_INLINEPOOL_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace fastindex::plugin {

/// While \p Work runs, a task that it gives to LLDB's pool runs on this thread.
/// The pool would start threads, and a script that then forks would wait for
/// them in the child for ever. A pool that has threads already is left alone.
void withInlinePool(llvm::function_ref<void()> Work);

} // namespace fastindex::plugin

#endif
