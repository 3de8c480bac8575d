// Stock LLDB opens .dwo files and reads units on its pool, while the thread
// that asked for the index holds the module's mutex. We have it do such work on
// our workers, under the same conditions. But the entry points that we can
// reach take the mutex again. They ask a virtual method for it, so a worker can
// be given a private one.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_PRIVATEMUTEX_H
#define FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_PRIVATEMUTEX_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace fastindex::plugin::bridge {

/// What LLDB asked the symbol file for, and got a substitute of.
struct Substitutions {
  bool Mutex = false, TypeSystem = false;
};

/// Runs \p Work for a thread that holds the module's mutex and waits. Type
/// systems are not thread-safe, so LLDB is told that there is none.
Substitutions withPrivateMutex(llvm::function_ref<void()> Work);

} // namespace fastindex::plugin::bridge

#endif
