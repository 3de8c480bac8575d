// For the units that DieTables leaves to LLDB, split ones above all. LLDB reads
// a unit when a row first leads there, one after the other, so a name that is
// in hundreds of units would be slower than in stock. Before such a lookup we
// have LLDB resolve one row of each unit on our workers.

#ifndef FASTINDEX_PLUGIN_LLDB_NAMES_UNITWARMER_H
#define FASTINDEX_PLUGIN_LLDB_NAMES_UNITWARMER_H

#include "lldb/object/Context.h"
#include "llvm/ADT/DenseSet.h"

namespace fastindex::plugin {

class UnitWarmer {
public:
  UnitWarmer(Context &Shared, FileHandle File) : Shared(Shared), File(File) {}

  /// For a lookup that will visit all of \p Rows. Hold the module's mutex.
  void warm(IndexHandle Stock, const HostTables &Rows);
  size_t numWarmed() const { return Warmed; }

private:
  Context &Shared;
  FileHandle File;
  size_t Warmed = 0;
  /// The index does not know where units begin, so this counts in regions.
  llvm::DenseSet<uint64_t> WarmRegions;
};

} // namespace fastindex::plugin

#endif
