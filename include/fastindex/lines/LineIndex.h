// Tells which few parts of a line program can hold a line of a file, and
// which DIE is the function at an address. Those two take a pass over the whole
// of `.debug_line` and `.debug_info`; all else that a search needs is then read
// in place. It holds no row, so it is a fraction of the size of either section.
//
// Each piece is made when a search first needs it, or taken from an index that
// was stored earlier. `plugin/lines/Format.h` has the layout.

#ifndef FASTINDEX_LINES_LINEINDEX_H
#define FASTINDEX_LINES_LINEINDEX_H

#include "fastindex/dwarf/LineTable.h"
#include "fastindex/dwarf/UnitReader.h"
#include <atomic>

namespace fastindex::lines {

class UnitDies;

/// Gives a range of an index that was stored, which lasts as long as this does.
/// None if it is damaged, or if the file has changed since. Thread-safe.
using StoredIndex =
    std::function<std::optional<Bytes>(uint64_t Offset, uint64_t Size)>;

class LineIndex {
public:
  /// Raise it with any change that can give a file other pieces.
  static constexpr uint32_t Revision = 1;
  static constexpr SectionKind Needed[] = {
      SectionKind::Info,       SectionKind::Line,     SectionKind::Types,
      SectionKind::Abbrev,     SectionKind::LineStr,  SectionKind::Str,
      SectionKind::StrOffsets, SectionKind::RngLists, SectionKind::Ranges,
      SectionKind::Addr};

  /// What a unit's first DIE says about its lines.
  struct Root {
    std::optional<uint32_t> Table;
    llvm::StringRef CompDir, Name;
    std::optional<SplitRef> Split;
  };

  /// For a linked file. \p Stored may be null.
  static llvm::Expected<std::unique_ptr<LineIndex>>
  create(Sections Data, uint64_t FirstCodeAddress, StoredIndex Stored);

  const UnitTable &file() const { return *File; }
  uint64_t firstCodeAddress() const { return FirstCodeAddress; }
  const Root &root(size_t UnitNumber) const { return Roots[UnitNumber]; }
  size_t numTables() const { return TableOffsets.size(); }
  llvm::Expected<LineHeader> header(uint32_t Table) const;

  // Two threads may not ask for the same table, or unit, at once.

  llvm::Expected<Bytes> names(uint32_t Table);
  llvm::Expected<Bytes> lines(uint32_t Table);
  /// \p Dies are the unit's own, or those of its split unit.
  llvm::Expected<Bytes> functions(size_t UnitNumber, const UnitDies &Dies);

  /// What the pieces that can be stored took to make, in bytes of `.debug_info`
  /// that take as long.
  uint64_t work() const { return Work; }
  /// Gives the work that writes down the pieces as they are now. It owns all
  /// that it uses.
  std::function<llvm::Expected<std::vector<uint8_t>>()> encoder() const;

private:
  struct Slot {
    /// Null if the piece is in Stored, or nowhere.
    std::shared_ptr<const std::vector<uint8_t>> Made;
    /// It depends on no other file.
    bool MayStore = true;
  };

  LineIndex() = default;
  llvm::Error readRoots();
  llvm::Expected<Bytes>
  obtain(size_t Number,
         llvm::function_ref<llvm::Expected<std::vector<uint8_t>>()> Make);

  std::unique_ptr<UnitTable> File;
  uint64_t FirstCodeAddress = 0;
  StoredIndex Stored;
  std::vector<Root> Roots;
  std::vector<uint64_t> TableOffsets;
  std::vector<Slot> Slots;
  std::atomic<uint64_t> Work = 0;
};

} // namespace fastindex::lines

#endif
