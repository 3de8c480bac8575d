// Finds the locations of a breakpoint on a file and line, as LLDB would.
//
// LLDB expands the line table of each unit that names the file, reads all DIEs
// of each that has code from it, and parses every function that it hits, with
// its type, only to choose some addresses. We take each of its steps on the
// DWARF in place instead, for all units side by side:
//
//   1. the unit's rows of the nearest line at or after the one asked for;
//   2. if that is a later line, the inlined calls on the right one;
//   3. each row's block, and whether its function begins after the line;
//   4. for each path the nearest line of all, and the first row of each block.
//
// The cost is that LLDB's rules are written a second time here, quirks and all,
// since even the numbering of the locations depends on them.

#ifndef FASTINDEX_LINES_SEARCH_H
#define FASTINDEX_LINES_SEARCH_H

#include "fastindex/dwarf/UnitReader.h"
#include "fastindex/lines/SearchRules.h"
#include "fastindex/lines/SortItem.h"
#include "fastindex/lines/SourcePath.h"

namespace fastindex::lines {

class LineIndex;

struct Query {
  SourcePath File;
  uint32_t Line = 0;
  /// Zero for any.
  uint16_t Column = 0;
  /// It may not move to the nearest code.
  bool IsExact = false;
  bool SkipsPrologue = true;
  SearchRules Rules = {};
};

struct Location {
  /// A row that describes it, in place of the one at its address.
  struct Row {
    SourcePath File;
    uint64_t Size;
    uint32_t Line;
    uint16_t Column;
  };

  uint64_t Address;
  /// It lies this much later, but counts as in the section of Address.
  uint32_t Prologue;
  std::optional<Row> Shown;
};

/// An address whose function LLDB's own search would parse.
struct Visit {
  uint64_t Address;
  bool ParsesType = false;
};

struct Answer {
  /// In the order in which LLDB adds them. An address may come twice.
  std::vector<Location> Locations;
  /// Those with a row that was considered, each once.
  std::vector<SourcePath> Files;
  /// What LLDB has parsed shows later: a method that it has met comes first in
  /// its class. So it should still parse these, in order. Empty if that would
  /// take long.
  std::vector<Visit> Visits;
};

struct Skeleton {
  uint32_t UnitNumber;
  SplitRef Ref;
};

/// What a search has to ask the debugger.
struct SearchHost {
  /// Comes before UnitAt, and only if that will be needed.
  llvm::function_ref<void()> PrepareAddresses;
  /// The offset of the unit in which it looks for an address. For any thread.
  llvm::function_ref<std::optional<uint64_t>(uint64_t Address)> UnitAt;
  /// By key, with its own `std::sort`: the order of equal keys shows.
  llvm::function_ref<void(llvm::MutableArrayRef<SortItem>)> Sort;
  /// For each, the `.dwo` file or DWP that it reads; null if it has none.
  llvm::function_ref<std::vector<const UnitTable *>(llvm::ArrayRef<Skeleton>)>
      OpenSplit;
};

/// Fails where we are not sure of LLDB's answer, and says why.
llvm::Expected<Answer> search(LineIndex &Index, const Query &Asked,
                              const SearchHost &Host);

} // namespace fastindex::lines

#endif
