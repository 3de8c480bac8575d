// The settings about source files of the target that a breakpoint is in.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_BREAKPOINT_SOURCESETTINGS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_BREAKPOINT_SOURCESETTINGS_H

#include "lldb/API/SBTarget.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

/// Whether a new target has its settings and statistics where we expect them.
/// Only then may the rest be called.
bool hasDeclaredSettings(lldb::SBTarget &Public);

/// `target.source-realpath-prefixes` is not empty.
bool followsLinks(const LineResolver &Resolver);
/// `target.auto-source-map-relative`.
bool deducesMappings(const LineResolver &Resolver);
/// To `target.source-map`, unless that has it. Both are pooled.
void addDeducedMapping(LineResolver &Resolver, const char *From,
                       const char *To);

} // namespace fastindex::plugin::access

#endif
