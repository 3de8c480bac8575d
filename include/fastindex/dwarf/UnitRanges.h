#ifndef FASTINDEX_DWARF_UNITRANGES_H
#define FASTINDEX_DWARF_UNITRANGES_H

#include "fastindex/dwarf/Ranges.h"
#include "fastindex/dwarf/UnitTable.h"
#include "llvm/Support/Endian.h"

namespace fastindex {

/// Some addresses of a unit. The cache keeps an array of these as it is.
struct UnitRange {
  llvm::support::ulittle64_t Low;
  /// LLDB too keeps only the low bits.
  llvm::support::ulittle32_t Size;
  llvm::support::ulittle32_t UnitOffset;
};

constexpr SectionKind UnitRangeSections[] = {
    SectionKind::Info,  SectionKind::Line,   SectionKind::RngLists,
    SectionKind::Addr,  SectionKind::Ranges, SectionKind::Aranges,
    SectionKind::Abbrev};

/// Finds the addresses of each unit where LLDB does: in `.debug_aranges`, else
/// in its root DIE, else in its line table. It fails for any damage, of which
/// LLDB should be the one to complain.
class UnitRangeReader {
public:
  /// Reads only which ranges there are to read. LLDB drops the rows of a line
  /// table below \p FirstCodeAddress.
  static llvm::Expected<UnitRangeReader> create(Sections Data,
                                                uint64_t FirstCodeAddress);

  static constexpr size_t MaxRanges = 1 << 26;

  const std::string &path() const { return File->sections().Path; }
  /// With inputs, all that the ranges depend on.
  std::vector<llvm::support::ulittle64_t> plan() const;
  std::vector<Bytes> inputs() const;

  /// By address, then size, then unit.
  llvm::Expected<std::vector<UnitRange>> read() const;
  /// Fails, as read does, if a unit whose DIE gives none of \p Ranges has
  /// lines. Those line tables are not among the inputs: only the ranges tell
  /// them.
  llvm::Error checkEmptyUnits(llvm::ArrayRef<UnitRange> Ranges) const;

private:
  /// Of a compile unit that `.debug_aranges` leaves out.
  struct Root {
    const Unit *U = nullptr;
    std::optional<FormValue> Low, High, Ranges, Lines, AddrBase, ListsBase;
  };

  UnitRangeReader() = default;
  llvm::Error findRoots();
  ListSection listsOf(const Root &Of) const;
  /// It has none in its DIE, as far as one can tell without reading a list.
  static bool needsLines(const Root &Of);
  llvm::Error readOwn(const Root &Of, std::vector<UnitRange> &Out) const;
  llvm::Expected<std::vector<AddressRange>> readLines(uint64_t Offset) const;
  std::vector<uint64_t> lineTables() const;
  unsigned workers() const;

  std::unique_ptr<UnitTable> File;
  uint64_t FirstCodeAddress = 0;
  std::vector<Root> Roots;
};

} // namespace fastindex

#endif
