#include "fastindex/dwarf/PackageIndex.h"
#include "fastindex/dwarf/Cursor.h"

using namespace llvm;

namespace fastindex {

/// Version 2 is the GNU extension to DWARF 4.
static std::optional<SectionKind> kindOfColumn(uint32_t Id, unsigned Version) {
  switch (Id) {
  case 1:
    return SectionKind::Info;
  case 2:
    return SectionKind::Types;
  case 3:
    return SectionKind::Abbrev;
  case 4:
    return SectionKind::Line;
  case 5:
    return Version == 2 ? SectionKind::Loc : SectionKind::LocLists;
  case 6:
    return SectionKind::StrOffsets;
  case 8:
    return Version == 2 ? std::nullopt : std::optional(SectionKind::RngLists);
  default:
    return std::nullopt;
  }
}

Expected<std::vector<PackageRow>> readPackageIndex(const Sections &File,
                                                   SectionKind Kind) {
  std::vector<PackageRow> Rows;
  if (File[Kind].empty())
    return Rows;
  auto At = [&](uint64_t Offset) {
    return Cursor(File[Kind], Offset, File.LittleEndian);
  };
  Cursor In = At(0);
  unsigned Version = In.u32() == 2 ? 2 : At(0).u16();
  uint64_t Columns = In.u32(), Count = In.u32(), Slots = In.u32();
  if (Version != 2 && Version != 5)
    return File.error(Kind, 0, "unknown version " + Twine(Version));
  if (Count == 0 && !In.failed())
    return Rows;
  if (Columns == 0 || Columns > 64 || Count > Slots ||
      !In.has(Slots * 12 + Columns * 4 * (1 + 2 * Count)))
    return File.error(Kind, 4, "the tables do not fit in the section");

  Rows.resize(Count);
  Cursor Signatures = In;
  In.skip(Slots * 8);
  for (uint64_t Slot = 0; Slot < Slots; ++Slot) {
    uint64_t Signature = Signatures.u64(), Row = In.u32();
    if (Row > Count)
      return File.error(Kind, In.offset() - 4, "no such row");
    if (Row)
      Rows[Row - 1].Signature = Signature;
  }

  SmallVector<std::optional<SectionKind>> Kinds;
  for (uint64_t Column = 0; Column < Columns; ++Column)
    Kinds.push_back(kindOfColumn(In.u32(), Version));
  for (auto Table : {&PackageRow::Offsets, &PackageRow::Sizes})
    for (PackageRow &Row : Rows)
      for (std::optional<SectionKind> Column : Kinds)
        if (uint32_t Value = In.u32(); Column)
          (Row.*Table)[size_t(*Column)] = Value;
  return Rows;
}

} // namespace fastindex
