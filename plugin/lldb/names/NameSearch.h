#ifndef FASTINDEX_PLUGIN_LLDB_NAMES_NAMESEARCH_H
#define FASTINDEX_PLUGIN_LLDB_NAMES_NAMESEARCH_H

#include "fastindex/support/WorkerPool.h"
#include "lldb/module/BorrowedObject.h"
#include "lldb/names/DieTables.h"
#include "lldb/names/StagedRows.h"
#include "lldb/names/UnitWarmer.h"

namespace fastindex::plugin {

/// Prepares the answers of one module's DWARF index. Hold the module's mutex.
class NameSearch {
public:
  NameSearch(Plugin &Owner, FileHandle File, const BorrowedObject &Object,
             DieTables &Dies)
      : Owner(Owner), Object(Object), Dies(Dies), Warmer(Owner, File) {}

  /// The rows that \p Question can concern. Fails, before LLDB has seen any
  /// row, if the index is damaged.
  llvm::Expected<StagedRows> stage(IndexHandle Stock, const Index &Names,
                                   const Lookup &Question);
  /// Reads the units of all these rows, in parallel.
  void readUnits(IndexHandle Stock, const StockTables &Rows);
  /// The first `frame variable` needs the globals of all units. This gathers
  /// them on a pool thread.
  void gatherGlobalsAhead(std::shared_ptr<const Index> Names);
  void forgetIndex() {
    AllGlobals.reset();
    Gathered.reset();
  }

private:
  llvm::Error add(StagedRows &Rows, const Lookup &Question);

  Plugin &Owner;
  const BorrowedObject &Object;
  DieTables &Dies;
  UnitWarmer Warmer;
  std::shared_ptr<const std::vector<StockRow>> AllGlobals;
  /// Empty unless Gathering has succeeded.
  std::shared_ptr<std::vector<StockRow>> Gathered;
  Task Gathering;
};

} // namespace fastindex::plugin

#endif
