#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DECLAREDLAYOUT_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DECLAREDLAYOUT_H

#include "lldb/host/abi/Layout.h"

namespace fastindex::plugin::access {

/// What the SDK says. The size of a class that it does not declare is that of
/// the base class that it does.
Layout declaredLayout();

} // namespace fastindex::plugin::access

#endif
