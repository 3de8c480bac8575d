#ifndef FASTINDEX_PLUGIN_TOOL_FILTER_TEXTFILTER_H
#define FASTINDEX_PLUGIN_TOOL_FILTER_TEXTFILTER_H

#include "tool/symbolize/ModuleSet.h"

namespace fastindex::tool {

/// Copies text, and symbolizes the addresses in it.
class TextFilter {
public:
  virtual ~TextFilter() = default;

  /// \p Line has its line end, unless it is the last.
  virtual void filter(llvm::StringRef Line) = 0;
  virtual void finish() {}
};

// The arguments must outlive the filter.

/// For LLVM's symbolizer markup.
std::unique_ptr<TextFilter> makeMarkupFilter(const SymbolizeFlags &Flags,
                                             ModuleOpener Open,
                                             llvm::raw_ostream &Out,
                                             llvm::raw_ostream &Complaints);
/// For the frames that the sanitizers and glibc print when they have no names.
std::unique_ptr<TextFilter> makeLogFilter(const SymbolizeFlags &Flags,
                                          ModuleOpener Open,
                                          llvm::raw_ostream &Out,
                                          llvm::raw_ostream &Complaints);

} // namespace fastindex::tool

#endif
