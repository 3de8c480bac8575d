#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_MODULE_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_MODULE_H

#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

/// A weak pointer to a module. Whoever gets one must release it.
struct WeakModule;
WeakModule *watch(Module &Owner);
void release(WeakModule *Reference);
/// Null if it is gone.
Kept *keep(const WeakModule &Reference);
bool isGone(const WeakModule &Reference);
/// No other module has it until \p Reference is released.
Word identityOf(const WeakModule &Reference);

Path pathOf(const FileSpec &File);
Path pathOf(const Module &Owner);
HostMutex &mutexOf(Module &Owner);
/// Each may be null.
const SectionList *sectionsOf(Module &Owner);
ObjectFile *objectFileOf(Module &Owner);
SymbolFile *symbolFileOf(Module &Owner, bool MayCreate);
Module *moduleOf(const SymbolContext &Context);

/// The time that has gone to its symbols.
double symbolSeconds(const Module &Owner);
/// Runs \p Work, and takes back the time that LLDB counts for symbols in it.
void withoutSymbolTime(Module &Owner, llvm::function_ref<void()> Work);

} // namespace fastindex::plugin::access

#endif
