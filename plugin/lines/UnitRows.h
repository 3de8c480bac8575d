#ifndef FASTINDEX_PLUGIN_LINES_UNITROWS_H
#define FASTINDEX_PLUGIN_LINES_UNITROWS_H

#include "fastindex/lines/HostLine.h"
#include "fastindex/lines/LineIndex.h"
#include "fastindex/lines/Search.h"
#include "lines/Format.h"
#include <map>

namespace fastindex::lines {

/// The files of a unit, with the paths that LLDB gives them.
class UnitFiles {
public:
  static llvm::Expected<UnitFiles> open(const LineIndex &Index,
                                        size_t UnitNumber);

  const LineHeader &header() const { return Header; }
  /// Empty if there is no such file. It lives as long as this does.
  const SourcePath &path(uint64_t File);

private:
  LineHeader Header;
  llvm::StringRef CompDir;
  std::map<uint64_t, SourcePath> Paths;
};

/// The table that LLDB would make of a unit's lines. Only the runs whose
/// rows are asked for are expanded.
class UnitRows {
public:
  /// \p Lines is the piece of the unit's table.
  UnitRows(UnitFiles Files, Bytes Lines);
  /// False if the piece has no row at or after the line in a file of that name.
  static bool mayAnswer(Bytes Lines, const Query &Asked);

  const SourcePath &path(uint64_t File) { return Files.path(File); }
  uint32_t size() const { return Table.NumRows; }
  HostLine row(uint32_t Number);
  /// Up to the next row.
  uint64_t codeSize(uint32_t Number);

  /// The rows with which the unit answers, in order.
  std::vector<uint32_t> find(const Query &Asked);
  /// The row that LLDB finds for an address.
  std::optional<uint32_t> rowAt(uint64_t Address, const SearchRules &Rules);
  /// How far LLDB moves a location at the \p Entry of a function.
  uint32_t prologueSize(uint64_t Entry, AddressRange Room,
                        const SearchRules &Rules);

  /// Frees the rows, which are expanded again if need be.
  void shrink() {
    Expanded.clear();
    Program = std::vector<LineRow>();
  }

private:
  struct Parts {
    explicit Parts(Bytes Lines);
    llvm::ArrayRef<Span> spansOf(const FileSpans &File) const;

    llvm::ArrayRef<FileSpans> Files;
    llvm::ArrayRef<Span> Spans;
    llvm::ArrayRef<Registers> Resumed;
    llvm::ArrayRef<Run> Runs;
    uint32_t NumRows = 0;
  };

  uint32_t runOf(uint32_t Row) const;
  llvm::ArrayRef<HostLine> rowsOf(uint32_t Number);
  std::vector<uint32_t> findNearestLine(const Query &Asked);
  /// Where a binary search ends that passes the rows below \p Address.
  uint32_t seek(uint64_t Address);

  UnitFiles Files;
  Parts Table;
  std::map<uint32_t, std::vector<HostLine>> Expanded;
  /// Room for the run that is being expanded.
  std::vector<LineRow> Program;
};

} // namespace fastindex::lines

#endif
