#ifndef FASTINDEX_LINES_SEARCHRULES_H
#define FASTINDEX_LINES_SEARCHRULES_H

namespace fastindex::lines {

/// Where LLDB's versions differ in their search for a line.
struct SearchRules {
  /// It also looks for inlined calls, and can describe a location by one.
  bool FindsCalls;
  /// As in the index's Rules.
  bool OriginsComeLast;
  /// A function is a list of ranges, and begins at the first. Otherwise it is
  /// one range, and LLDB takes every list to be sorted.
  bool KeepsRangeOrder;
  /// Where it takes a list of DWARF 5 to be sorted, it has sorted it.
  bool SortsNewLists;
  /// Otherwise a block without ranges hides those inside it.
  bool EntersBareBlocks;
  /// It reads the ranges of a DWARF 4 split unit from the wrong place.
  bool IgnoresRangesBase;
  /// Otherwise a block loses its ranges below the function's entry.
  bool KeepsRangesBeforeEntry;
  /// It measures a prologue in the range that has the entry, and not from the
  /// function's lowest address to its highest.
  bool PrologueStaysInRange;
  /// It looks for an address in a line table from above, not from below.
  bool SeeksRowFromAbove;
  /// For an entry without a row, it measures the prologue from the next row.
  bool PrologueNeedsNoRow;
  /// Its list of hits is a set.
  bool DropsEqualHits;

  static constexpr SearchRules forLldb(unsigned Major) {
    return {.FindsCalls = Major >= 20,
            .OriginsComeLast = Major >= 20,
            .KeepsRangeOrder = Major >= 20,
            .SortsNewLists = Major >= 19,
            .EntersBareBlocks = Major >= 20,
            .IgnoresRangesBase = Major >= 20,
            .KeepsRangesBeforeEntry = Major >= 21,
            .PrologueStaysInRange = Major >= 21,
            .SeeksRowFromAbove = Major >= 21,
            .PrologueNeedsNoRow = Major >= 23,
            .DropsEqualHits = Major >= 23};
  }
};

} // namespace fastindex::lines

#endif
