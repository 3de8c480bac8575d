// For a breakpoint on a file and line, LLDB makes a path of every file of every
// unit, and then expands the line table of each unit that names the file. Most
// units that include a header have no code from it. This finds, in parallel and
// without keeping any row, the few units in which LLDB can find something.

#ifndef FASTINDEX_DWARF_LINEFILTER_H
#define FASTINDEX_DWARF_LINEFILTER_H

#include "fastindex/dwarf/UnitTable.h"

namespace fastindex {

/// What one unit has, at or after a line, of one file.
struct FileLines {
  /// Its index in the unit's line table.
  uint32_t File = 0;
  /// Equal only for the same path. Zero if we are not sure that LLDB answers
  /// with this path and these lines.
  uint64_t PathKey = 0;
  /// A good guess at whether it is the file that was asked for.
  bool IsAlike = false;
  /// The nearest line with a row, and with a row that covers code.
  uint32_t Line = UINT32_MAX, CodeLine = UINT32_MAX;
  /// Of the rows that cover code of CodeLine.
  std::vector<uint64_t> Addresses;
};

/// The files of a unit that have a base name, and a row at or after a line.
struct UnitLines {
  llvm::SmallVector<FileLines, 1> Files;

  /// Of those that are alike, the one with the nearest code. May be null.
  const FileLines *nearest() const;
};

class LineFilter {
public:
  /// Reads the file names of every unit. Without \p HasCodeAtZero, rows that
  /// begin at address zero are of code that the linker dropped.
  static llvm::Expected<LineFilter> create(Sections Data, bool HasCodeAtZero);

  const UnitTable &file() const { return *File; }

  /// Runs the line programs that name a file like \p Path, and gives what each
  /// of the file's units has.
  std::vector<UnitLines> search(llvm::StringRef Path, uint32_t Line);
  /// False if the unit surely has no inlined call on \p Line of those files.
  bool mayCallInline(size_t Unit, const UnitLines &In, uint32_t Line) const;
  /// For each of the file's units: false if no row at or after \p Line is in a
  /// file with the base name of \p Path. Folders are not compared, since LLDB
  /// may follow symbolic links. Uses only what has been read.
  llvm::SmallVector<bool, 0> mayMatch(llvm::StringRef Path,
                                      uint32_t Line) const;

private:
  struct Table {
    /// In `.debug_line`. None if the unit has no table that we are sure of.
    std::optional<uint64_t> Offset;
    /// By file index: a hash of the base name, and the highest line. Until the
    /// program has run, any line is possible.
    std::vector<uint32_t> Keys, LastLines;
    /// Null if it is not known.
    const char *CompDir = nullptr;
  };

  LineFilter() = default;
  unsigned workers() const;
  void findTables();
  void readKeys(Table &Of) const;
  /// Runs the program.
  UnitLines readLines(Table &Of, llvm::StringRef Path, uint32_t Line) const;

  std::unique_ptr<UnitTable> File;
  bool HasCodeAtZero = false;
  std::vector<Table> Tables;
};

} // namespace fastindex

#endif
