// Prepares LLDB's search for a breakpoint on a file and line. LLDB will skip
// the units that LineFilter rules out. For those with code on the line it finds
// the line table, the DIEs and the table of functions already made, in
// parallel. What it then does with a unit is all its own.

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

  LineSearch(sdk::SymbolFile &File, HeldFile &Held) : File(File), Held(Held) {}

  /// Gives the units to skip. Hold the module's mutex. Until the module
  /// \p IsIndexed its split files are not open, so nothing is read ahead.
  UnitSet prepare(const sdk::LineQuery &Query, bool IsIndexed);

private:
  void readAhead(const LineFilter &Lines, const sdk::LineQuery &Query,
                 llvm::ArrayRef<sdk::CompileUnit *> Candidates);
  void readLineTables(llvm::ArrayRef<sdk::CompileUnit *> Units);
  void readFunctions(llvm::ArrayRef<uint64_t> Addresses);

  sdk::SymbolFile &File;
  HeldFile &Held;
  bool HasTried = false, HasLineContext = false;
  std::optional<LineFilter> Filter;
  /// What LLDB has been made to read.
  UnitSet WithLines, WithFunctions;
};

} // namespace fastindex::plugin

#endif
