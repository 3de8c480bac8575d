#ifndef FASTINDEX_PLUGIN_LLDB_STAGEDROWS_H
#define FASTINDEX_PLUGIN_LLDB_STAGEDROWS_H

#include "fastindex/index/RowFilter.h"
#include "lldb/StockIndex.h"

namespace fastindex::plugin {

/// The rows of our index that one call of LLDB's method needs to see.
class StagedRows {
public:
  explicit StagedRows(const Index &Names) : Names(Names) {}

  /// \p Pooled is a `ConstString`, and may be null.
  llvm::Error addName(const char *Pooled, TableSet Tables,
                      RowFilter Filter = {});
  /// Pools the name only if it has rows.
  llvm::Error addText(const char *Text, TableSet Tables);
  llvm::Error addMatches(const StockRegex &Expression, TableSet Tables);
  /// With true DIE refs, as stock has them.
  llvm::Error addEverything();
  /// With true DIE refs, and without names.
  llvm::Expected<std::vector<StockRow>> allGlobals() const;

  StockTables tables() const;

private:
  enum class Refs : uint8_t { ThroughSkeleton, True };

  llvm::Error add(const IndexedName &Name, const char *Pooled, TableSet Tables,
                  RowFilter *Filter = nullptr,
                  Refs How = Refs::ThroughSkeleton);

  const Index &Names;
  std::array<std::vector<StockRow>, NumTables> Rows;
};

} // namespace fastindex::plugin

#endif
