#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_CALLCHAIN_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_CALLCHAIN_H

#include "fastindex/symbolize/Module.h"

namespace fastindex {

/// What DWARF says of an address, from itself or from a code map.
struct RawChain {
  bool IsInUnit = false;
  /// It leaves out the outer calls that were not wanted.
  bool IsCut = false;
  /// Innermost first, and never empty. None has a name yet.
  std::vector<Frame> Frames{1};
  /// For each frame, and so empty if no function is there. Not demangled; may
  /// be null.
  llvm::SmallVector<const char *, 8> Names;
};

uint64_t declaredLine(Die Entry);
/// The unit whose files it counts among; null if there is none.
std::pair<const DwarfUnit *, uint64_t> declaredFileIndex(Die Entry);
std::string declaredFile(Die Entry, PathStyle Style);

RawChain chainFromDwarf(const DwarfUnit &Unit, llvm::ArrayRef<Die> Calls,
                        uint64_t Address, uint64_t Section, size_t MaxFrames,
                        const SymbolizeOptions &Options);

} // namespace fastindex

#endif
