// Stock LLDB opens .dwo files and reads units on its pool, while the thread
// that asked for the index holds the module's mutex. We have it do that same
// work on our workers, under the same conditions. But the entry points that we
// can reach take the mutex again. They ask a virtual method for it, so a worker
// can be given a private one.

#ifndef FASTINDEX_PLUGIN_LLDB_PRIVATEMUTEX_H
#define FASTINDEX_PLUGIN_LLDB_PRIVATEMUTEX_H

#include "lldb/Sdk.h"
#include "lldb/Seam.h"

namespace fastindex::plugin {

/// Runs \p Work for a thread that holds the module's mutex and waits. False if
/// LLDB did not ask for the mutex through its hook, and so took the real one.
inline bool withPrivateMutex(llvm::function_ref<void()> Work) {
  static const unsigned MutexSlot = sdk::virtualSlots().GetModuleMutex;
  std::recursive_mutex Private;
  bool WasAsked = false;
  seam::Intercept Unlocker([&](const Call &C) {
    if (C.Of != Class::SymbolFile || C.Slot != MutexSlot)
      return onFileCall(C);
    WasAsked = true;
    return asWord(&Private);
  });
  Work();
  return WasAsked;
}

} // namespace fastindex::plugin

#endif
