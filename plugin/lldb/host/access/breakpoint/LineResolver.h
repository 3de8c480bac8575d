#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_BREAKPOINT_LINERESOLVER_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_BREAKPOINT_LINERESOLVER_H

#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

/// What a resolver returns to be given the next module.
constexpr Word SearchGoesOn = 1;

struct LineRequest {
  const FileSpec &File;
  uint32_t Line;
  /// Zero for any.
  uint16_t Column;
  bool InAllUnits, IsExact, SkipsPrologue, HasWindowsPath;
  /// Its locations lie some way after the line.
  bool HasOffset;
  /// What the source map took off the path that was typed. Null if nothing.
  llvm::StringRef RemovedPrefix;
};
/// Follows no pointer.
LineRequest requestOf(const LineResolver &Resolver);
/// Pooled.
const char *filenameOf(const FileSpec &File);
const char *folderOf(const FileSpec &File);

} // namespace fastindex::plugin::access

#endif
