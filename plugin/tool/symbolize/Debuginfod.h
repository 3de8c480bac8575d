#ifndef FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_DEBUGINFOD_H
#define FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_DEBUGINFOD_H

#include "tool/symbolize/Flags.h"

namespace fastindex::tool {

/// The path of the debug file with that build id, from the servers of
/// `DEBUGINFOD_URLS` or the cache that their clients share. Empty if there is
/// none; any failure but a plain miss is a warning. Thread-safe.
std::string downloadDebugFile(Bytes BuildId, const SymbolizeFlags &Flags);

} // namespace fastindex::tool

#endif
