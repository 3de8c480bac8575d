#ifndef FASTINDEX_PLUGIN_LLDB_HOST_INLINEPOOL_H
#define FASTINDEX_PLUGIN_LLDB_HOST_INLINEPOOL_H

#include "lldb/host/VTable.h"

namespace fastindex::plugin {

/// While it lives, a task that this thread gives to LLDB's pool runs at once.
/// The pool would start threads, and a script that then forks would wait for
/// them in the child for ever. Only one may live at a time.
class InlinePool {
public:
  InlinePool();
  ~InlinePool();
  InlinePool(const InlinePool &) = delete;
  InlinePool &operator=(const InlinePool &) = delete;
};

} // namespace fastindex::plugin

#endif
