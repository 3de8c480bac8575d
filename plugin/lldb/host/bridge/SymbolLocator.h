#ifndef FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_SYMBOLLOCATOR_H
#define FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_SYMBOLLOCATOR_H

#include "fastindex/support/Memory.h"

namespace fastindex::plugin::bridge {

/// The path that LLDB's symbol locators give for a build id, after a download
/// if its settings allow one. Empty if they find nothing.
std::string locateDebugFile(Bytes BuildId);

} // namespace fastindex::plugin::bridge

#endif
