#ifndef FASTINDEX_PLUGIN_LLDB_NAMES_NAMESEARCH_H
#define FASTINDEX_PLUGIN_LLDB_NAMES_NAMESEARCH_H

#include "fastindex/index/RustSearch.h"
#include "lldb/names/ImportedGlobals.h"
#include "lldb/names/StagedRows.h"
#include "lldb/names/UnitWarmer.h"
#include "lldb/object/BorrowedObject.h"
#include "lldb/units/DieTables.h"
#include "support/Background.h"

namespace fastindex::plugin {

/// Prepares the answers of one module's DWARF index. Hold the module's mutex.
class NameSearch {
public:
  NameSearch(Context &Shared, FileHandle File, BorrowedObject &Object,
             DieTables &Dies)
      : Shared(Shared), Object(Object), Dies(Dies), Warmer(Shared, File) {}

  /// The rows that \p Question can concern. Fails, before LLDB has seen any
  /// row, if the index is damaged.
  llvm::Expected<StagedRows> stage(const Index &Names, const Lookup &Question);
  /// Has workers begin on the units of a lookup that can be answered a few rows
  /// at a time, so that LLDB need not wait for them all. False for any other;
  /// its units are then read as far as it will need them.
  bool overlapOrRead(IndexHandle Stock, const HostTables &Rows,
                     const Lookup &Question);
  /// Reads the units of all these rows, in parallel.
  void readUnits(IndexHandle Stock, const HostTables &Rows);
  /// The first `frame variable` needs the globals of all units. This gathers
  /// them on a pool thread.
  void gatherGlobalsAhead(std::shared_ptr<const Index> Names);
  size_t numWarmed() const { return Warmer.numWarmed(); }
  bool mayHaveRust(const Index &Names);
  void forgetIndex() {
    AllGlobals.reset();
    Imported.reset();
    Gathering.reset();
    Rust.reset();
  }

private:
  llvm::Error add(StagedRows &Rows, const Index &Names, const Lookup &Question);

  Context &Shared;
  BorrowedObject &Object;
  DieTables &Dies;
  UnitWarmer Warmer;
  std::optional<bool> HasRust;
  std::optional<RustSearch> Rust;
  std::shared_ptr<const std::vector<HostRow>> AllGlobals;
  std::optional<ImportedGlobals> Imported;
  /// Gives none if it fails.
  std::optional<Background<std::vector<HostRow>>> Gathering;
};

} // namespace fastindex::plugin

#endif
