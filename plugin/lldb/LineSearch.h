// Prepares LLDB's search for a breakpoint on a file and line. LLDB will skip
// the units that LineFilter rules out, and finds the line tables, DIEs and
// function tables of the likely ones already read, in parallel. What it then
// does with a unit is all its own.

#ifndef FASTINDEX_PLUGIN_LLDB_LINESEARCH_H
#define FASTINDEX_PLUGIN_LLDB_LINESEARCH_H

#include "fastindex/index/LineFilter.h"
#include "lldb/HeldFile.h"
#include "lldb/SdkBreakpoints.h"
#include "llvm/ADT/DenseSet.h"

namespace fastindex::plugin {

class LineSearch {
public:
  using UnitSet = llvm::DenseSet<const sdk::CompileUnit *>;

  /// Gives the units to skip. Hold the module's mutex. Until the module \p
  /// IsIndexed its split files are not open, so no DIE is read ahead.
  UnitSet prepare(sdk::SymbolFile &File, HeldFile &Held,
                  const sdk::LineQuery &Query, bool IsIndexed);

private:
  void readLineTables(sdk::SymbolFile &File,
                      llvm::ArrayRef<sdk::CompileUnit *> Units);
  void readFunctions(sdk::SymbolFile &File, const LineFilter &Lines,
                     const sdk::LineQuery &Query,
                     llvm::ArrayRef<sdk::CompileUnit *> Units);

  bool HasTried = false, HasLineContext = false;
  std::optional<LineFilter> Filter;
  /// What LLDB has been made to read.
  UnitSet WithLines, WithFunctions;
};

} // namespace fastindex::plugin

#endif
