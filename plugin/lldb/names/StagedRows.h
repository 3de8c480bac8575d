#ifndef FASTINDEX_PLUGIN_LLDB_NAMES_STAGEDROWS_H
#define FASTINDEX_PLUGIN_LLDB_NAMES_STAGEDROWS_H

#include "fastindex/index/RowFilter.h"
#include "lldb/contract/Hooks.h"

namespace fastindex::plugin {

/// The rows of our index that one call of LLDB's method needs to see.
class StagedRows {
public:
  StagedRows(const Host &Lldb, const Index &Names) : Lldb(Lldb), Names(Names) {}

  /// \p Pooled is a `ConstString`, and may be null.
  llvm::Error addName(const char *Pooled, TableSet Tables,
                      RowFilter Filter = {});
  /// Pools the name only if it has rows.
  llvm::Error addText(const char *Text, TableSet Tables);
  llvm::Error addLinkageNames(llvm::ArrayRef<IndexedName> Some,
                              const char *Alias);
  llvm::Error addMatches(const lookup::Matches &Question);
  /// With true DIE refs, as stock has them.
  llvm::Error addEverything();
  /// With true DIE refs, and without names. They are made once, into \p Kept.
  llvm::Error addAllGlobals(std::shared_ptr<const std::vector<HostRow>> &Kept);

  HostTables tables() const;

  /// For any thread.
  static llvm::Expected<std::vector<HostRow>> allGlobals(const Index &Names);

private:
  enum class Refs : uint8_t { ThroughSkeleton, True };

  llvm::Error add(const IndexedName &Name, const char *Pooled, TableSet Tables,
                  RowFilter *Filter = nullptr,
                  Refs How = Refs::ThroughSkeleton);

  const Host &Lldb;
  const Index &Names;
  std::array<std::vector<HostRow>, NumTables> Rows;
  std::shared_ptr<const std::vector<HostRow>> AllGlobals;
};

} // namespace fastindex::plugin

#endif
