#ifndef FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_KNOWNLAYOUTS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_KNOWNLAYOUTS_H

#include "lldb/host/abi/Layout.h"

namespace fastindex::plugin {

/// For the LLDB that this core was built for.
Layout expectedLayout();

} // namespace fastindex::plugin

#endif
