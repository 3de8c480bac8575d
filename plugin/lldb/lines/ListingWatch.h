// A breakpoint that we have placed has made LLDB read none of its units, and
// `breakpoint list` then has it read them one after the other. This notices
// such a listing, so that the rest can be read in parallel.

#ifndef FASTINDEX_PLUGIN_LLDB_LINES_LISTINGWATCH_H
#define FASTINDEX_PLUGIN_LLDB_LINES_LISTINGWATCH_H

#include "fastindex/lines/Search.h"

namespace fastindex::plugin {

class ListingWatch {
public:
  void add(llvm::ArrayRef<lines::Location> OfBreakpoint);
  /// LLDB looks an address up. Gives, once, the addresses of a breakpoint if it
  /// is going through those.
  std::vector<uint64_t> notice(uint64_t Address);

private:
  /// Each is sorted.
  std::vector<std::vector<uint64_t>> Unlisted;
  uint64_t Last = 0;
  unsigned InARow = 0;
};

} // namespace fastindex::plugin

#endif
