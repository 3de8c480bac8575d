// For a breakpoint on a file and line, LLDB makes a path of every file of every
// unit, and then expands the line table of each unit that names the file. Most
// units that include a header have no code from it. This finds, in parallel and
// without keeping any row, the few units in which LLDB can find something.

#ifndef FASTINDEX_INDEX_LINEFILTER_H
#define FASTINDEX_INDEX_LINEFILTER_H

#include "fastindex/dwarf/DebugFile.h"

namespace fastindex {

enum class LineMatch : uint8_t {
  /// No row at or after the line is in a file of that base name.
  None,
  /// Its folder differs, which a symbolic link may explain; or we cannot tell.
  Possible,
  Likely,
};

class LineFilter {
public:
  /// Reads the file names of every unit. Without \p HasCodeAtZero, rows that
  /// begin at address zero are of code that the linker dropped.
  static llvm::Expected<LineFilter> create(Sections Data, bool HasCodeAtZero);

  const DebugFile &file() const { return *File; }

  /// An answer for each of the file's units. Keeps what it learns of them.
  std::vector<LineMatch> match(llvm::StringRef Path, uint32_t Line);
  /// Where the nearest line at or after \p Line begins, in a likely unit.
  std::vector<uint64_t> addresses(size_t Unit, llvm::StringRef Path,
                                  uint32_t Line) const;

private:
  struct Table {
    /// In `.debug_line`. None if the unit has no table that we are sure of.
    std::optional<uint64_t> Offset;
    /// By file index: a hash of the base name and, once the program has been
    /// run, the highest line.
    std::vector<uint32_t> Keys, LastLines;
  };

  LineFilter() = default;
  unsigned workers() const;
  void findTables();
  void readKeys(Table &Of) const;
  LineMatch matchRows(Table &Of, uint32_t Key, llvm::StringRef Path,
                      uint32_t Line) const;

  std::unique_ptr<DebugFile> File;
  bool HasCodeAtZero = false;
  std::vector<Table> Tables;
};

} // namespace fastindex

#endif
