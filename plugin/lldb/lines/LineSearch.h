// Prepares LLDB's search for a breakpoint on a file and line. LLDB will skip
// the units that LineFilter rules out. For those with code on the line it finds
// the line table, the DIEs and the table of functions already made, in
// parallel. What it then does with a unit is all its own.

#ifndef FASTINDEX_PLUGIN_LLDB_LINES_LINESEARCH_H
#define FASTINDEX_PLUGIN_LLDB_LINES_LINESEARCH_H

#include "fastindex/dwarf/LineFilter.h"
#include "lldb/module/BorrowedObject.h"
#include "lldb/module/Plugin.h"

namespace fastindex::plugin {

class LineSearch {
public:
  LineSearch(Plugin &Owner, FileHandle File, BorrowedObject &Object)
      : Owner(Owner), File(File), Object(Object) {}

  /// Gives the units to skip. Hold the module's mutex. Until the module
  /// \p IsIndexed its split files are not open, so nothing is read ahead.
  UnitSet prepare(const LineQuery &Query, bool IsIndexed);

private:
  void readAhead(const LineFilter &Lines, const LineQuery &Query,
                 llvm::ArrayRef<HostUnit> Candidates);
  void readLineTables(llvm::ArrayRef<UnitHandle> Units);
  void readFunctions(llvm::ArrayRef<uint64_t> Addresses);

  Plugin &Owner;
  FileHandle File;
  BorrowedObject &Object;
  bool HasTried = false, HasLineContext = false;
  std::optional<LineFilter> Filter;
  /// What LLDB has been made to read.
  UnitSet WithLines, WithFunctions;
};

} // namespace fastindex::plugin

#endif
