// Stock LLDB reads the DIEs of every unit, in parallel, while it indexes. With
// our index it reads a unit when a row first leads there, one unit after the
// other, so a name that is in hundreds of units would be slower than in stock.
//
// Before such a lookup we therefore have LLDB resolve one row of each unit on
// our workers. That is the very work that its own pool does for its own index,
// under the same conditions: the asking thread holds the module's mutex. Only
// the entry point differs, by taking that mutex again; it asks a virtual method
// for it, and on a worker gets a private one.

#ifndef FASTINDEX_PLUGIN_LLDB_UNITWARMER_H
#define FASTINDEX_PLUGIN_LLDB_UNITWARMER_H

#include "lldb/StockIndex.h"
#include "llvm/ADT/DenseSet.h"

namespace fastindex::plugin {

class UnitWarmer {
public:
  /// For a lookup that will visit all of \p Rows. Hold the module's mutex.
  void warm(StockIndex Real, const StockTables &Rows);

  /// Resolves a DIE without the module's mutex. False if LLDB did not ask for
  /// the mutex through its hook, and so took the real one.
  static bool resolveUnlocked(StockIndex Real, StockRow Row);

private:
  /// The index does not know where units begin, so this counts in regions.
  llvm::DenseSet<uint64_t> WarmRegions;
};

} // namespace fastindex::plugin

#endif
