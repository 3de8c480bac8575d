#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_LINERESOLVER_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_LINERESOLVER_H

#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

struct LineRequest {
  const FileSpec &File;
  uint32_t Line;
  bool InAllUnits, HasColumn;
};
/// Follows no pointer.
LineRequest requestOf(const LineResolver &Resolver);
/// Pooled.
const char *filenameOf(const FileSpec &File);

} // namespace fastindex::plugin::access

#endif
