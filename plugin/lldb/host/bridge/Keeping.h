// LLDB's shared pointers, and ours, each held by the other side.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_KEEPING_H
#define FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_KEEPING_H

#include "lldb/contract/ObjectInfo.h"
#include "lldb/host/access/Module.h"
#include "lldb/host/access/Section.h"

namespace fastindex::plugin::bridge {

/// Null for null.
std::shared_ptr<const void> share(access::Kept *Reference);
OwnedBytes share(access::KeptBytes Content);
/// Null if the object has lost its module.
std::shared_ptr<access::Module> moduleOf(access::ObjectFile &Object);

ModuleRef refTo(access::Module &Owner);
/// Null if it is gone.
std::shared_ptr<access::Module> keepAlive(const HostModule &Module);

/// Makes \p Into hold \p Content, as if LLDB had inflated \p Which itself.
void provideSection(access::Section &Which, OwnedBytes Content,
                    access::DataExtractor &Into);

} // namespace fastindex::plugin::bridge

#endif
