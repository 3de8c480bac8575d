#ifndef FASTINDEX_PLUGIN_LINES_HIT_H
#define FASTINDEX_PLUGIN_LINES_HIT_H

#include "fastindex/lines/Search.h"

namespace fastindex::lines {

/// A place where the breakpoint may go: LLDB's `SymbolContext`.
struct Hit {
  const SourcePath *File;
  uint64_t Address, Size;
  uint32_t Line;
  uint16_t Column;
  /// It is known to be the row that LLDB finds at its address.
  bool IsTheRowThere = false;
  /// Unique among all units. Hits outside any block share zero.
  uint64_t Block = 0;
  /// To be skipped.
  uint32_t Prologue = 0;

  auto row() const { return std::tie(Address, Size, Line, Column, *File); }
};

/// Those of \p Hits that become locations, in order.
std::vector<Hit> chooseHits(std::vector<Hit> Hits, const Query &Asked,
                            const SearchHost &Host);

} // namespace fastindex::lines

#endif
