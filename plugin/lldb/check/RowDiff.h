#ifndef FASTINDEX_PLUGIN_LLDB_CHECK_ROWDIFF_H
#define FASTINDEX_PLUGIN_LLDB_CHECK_ROWDIFF_H

#include "fastindex/index/Index.h"
#include "lldb/contract/Rows.h"

namespace fastindex::plugin {

struct RowDifference {
  Table In;
  llvm::StringRef Name;
  DieRef Ref;
  bool OnlyStockHasIt;
};

/// Reports each row that only one side has.
llvm::Error diffRows(const Index &Ours, const HostTables &Stock,
                     llvm::function_ref<void(const RowDifference &)> Report);

} // namespace fastindex::plugin

#endif
