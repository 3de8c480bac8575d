// Prepares LLDB's search for a breakpoint on a file and line. LLDB will skip
// the units that LineFilter rules out. For those with code on the line it finds
// the line table, the DIEs and the table of functions already made, in
// parallel. What it then does with a unit is all its own.

#ifndef FASTINDEX_PLUGIN_LLDB_LINES_LINESEARCH_H
#define FASTINDEX_PLUGIN_LLDB_LINES_LINESEARCH_H

#include "fastindex/dwarf/LineFilter.h"
#include "lldb/contract/Hooks.h"
#include "lldb/units/DieTables.h"
#include "lldb/units/LineTables.h"

namespace fastindex::plugin {

class LineSearch {
public:
  LineSearch(Context &Shared, FileHandle File, BorrowedObject &Object,
             DieTables &Dies, LineTables &Rows)
      : Shared(Shared), File(File), Object(Object), Dies(Dies), Rows(Rows) {}

  /// Gives the units to skip. Hold the module's mutex. Until the module
  /// \p IsIndexed its split files are not open, so nothing is read ahead.
  UnitSet prepare(const LineQuery &Query, KeptAnswer AnswerOf, bool IsIndexed);
  /// Has LLDB read all that it needs to describe these addresses.
  void readAround(llvm::ArrayRef<uint64_t> Addresses);
  size_t numFunctionLists() const { return WithFunctions.size(); }

private:
  std::vector<HostUnit> findOutdone(const LineFilter &Lines, uint32_t Line,
                                    llvm::ArrayRef<HostUnit> Candidates,
                                    llvm::ArrayRef<UnitLines> Found,
                                    KeptAnswer AnswerOf);
  void readAhead(llvm::ArrayRef<HostUnit> Candidates,
                 llvm::ArrayRef<UnitLines> Found);
  void readUnits(llvm::ArrayRef<HostUnit> Units,
                 llvm::ArrayRef<uint64_t> Addresses);
  void readLineTables(llvm::ArrayRef<UnitHandle> Units);
  void readFunctions(llvm::ArrayRef<uint64_t> Addresses);

  Context &Shared;
  FileHandle File;
  BorrowedObject &Object;
  DieTables &Dies;
  LineTables &Rows;
  bool HasTried = false, HasLineContext = false;
  std::optional<LineFilter> Filter;
  /// What LLDB has been made to read.
  UnitSet WithLines, WithFunctions;
};

} // namespace fastindex::plugin

#endif
