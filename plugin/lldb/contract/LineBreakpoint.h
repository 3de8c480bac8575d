#ifndef FASTINDEX_PLUGIN_LLDB_CONTRACT_LINEBREAKPOINT_H
#define FASTINDEX_PLUGIN_LLDB_CONTRACT_LINEBREAKPOINT_H

#include "fastindex/lines/Search.h"

namespace fastindex::plugin {

/// A breakpoint on a file and line, as the host resolves it in one module.
class LineBreakpoint {
public:
  virtual ~LineBreakpoint() = default;

  /// Fails for a request that only the host can serve.
  virtual llvm::Expected<lines::Query> query() const = 0;

  /// Has the host make its map from address to unit, for unitAt.
  virtual void prepareAddresses() = 0;
  /// These two are as in lines::SearchHost.
  virtual std::optional<uint64_t> unitAt(uint64_t Address) const = 0;
  virtual void sort(llvm::MutableArrayRef<lines::SortItem> Items) const = 0;

  /// Does all that the host's search would, or fails and does nothing. Do not
  /// hold the module's mutex for it.
  virtual llvm::Error settle(const lines::Answer &Found) = 0;
};

} // namespace fastindex::plugin

#endif
