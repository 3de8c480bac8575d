#ifndef FASTINDEX_PLUGIN_LLDB_CONTRACT_SOURCE_H
#define FASTINDEX_PLUGIN_LLDB_CONTRACT_SOURCE_H

#include "llvm/ADT/StringRef.h"

namespace fastindex::plugin {

/// Where one of the host's tables came from.
enum class Source : uint8_t { Undecided, Built, Cache, Stock };

inline llvm::StringRef nameOf(Source From) {
  return From == Source::Built   ? "built"
         : From == Source::Cache ? "cache"
                                 : "stock";
}

} // namespace fastindex::plugin

#endif
