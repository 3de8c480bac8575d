// The general way to merge a DIE with its specifications and abstract origins,
// step for step in LLDB's order. It handles chains that fork, cycle or cross
// units; the scanner has a shortcut for the plain ones.

#ifndef FASTINDEX_PLUGIN_INDEX_SCAN_ORIGINCHAIN_H
#define FASTINDEX_PLUGIN_INDEX_SCAN_ORIGINCHAIN_H

#include "index/scan/ScannedFile.h"

namespace fastindex {

struct MergedDie {
  /// None without the attribute; null if its form holds no string.
  std::optional<const char *> Name, Linkage;
  uint8_t Traits = 0;
  /// How many DIEs were merged.
  uint16_t ChainLength = 0;
};

/// Compilers make chains of up to four DIEs.
constexpr size_t MaxChainLength = 256;

/// Merges nothing if no DIE begins at \p Start.
llvm::Expected<MergedDie> mergeOrigins(ScannedFile &File, DieAddress Start);

} // namespace fastindex

#endif
