#include "fastindex/dwarf/Ranges.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

Cursor ListSection::open(const FormValue &Value) const {
  Cursor In(Data, 0, Addresses.LittleEndian);
  bool Indexed =
      Value.Form == DW_FORM_rnglistx || Value.Form == DW_FORM_loclistx;
  if (Indexed || Params.Version < 5)
    In.skip(Base);
  if (!Indexed) {
    In.skip(Value.Number);
    return In;
  }
  Cursor Table = In;
  Table.skip(std::min<uint64_t>(Value.Number, Data.size()) * Params.OffsetSize);
  In.skip(Table.sized(Params.OffsetSize));
  return Table.failed() ? Table : In;
}

static bool readPairs(const ListSection &Lists, Cursor In,
                      SmallVectorImpl<AddressRange> &Out) {
  uint8_t Size = Lists.Params.AddressSize;
  // All ones selects a base here, so dropped code has the number below it.
  uint64_t SelectsBase = tombstone(Size), Dropped = SelectsBase - 1;
  for (uint64_t Base = Lists.BaseAddress;;) {
    uint64_t Low = In.sized(Size), High = In.sized(Size);
    if (In.failed() || (Low == 0 && High == 0))
      return !In.failed();
    if (Low == SelectsBase)
      Base = High;
    else if (Low != Dropped && Base != Dropped)
      Out.push_back({Base + Low, Base + High});
  }
}

bool readRanges(const ListSection &Lists, const FormValue &Value,
                SmallVectorImpl<AddressRange> &Out) {
  Cursor In = Lists.open(Value);
  if (Lists.Params.Version < 5)
    return readPairs(Lists, In, Out);

  uint8_t Size = Lists.Params.AddressSize;
  uint64_t Base = Lists.BaseAddress, Dropped = tombstone(Size);
  auto Pooled = [&] { return Lists.Addresses.at(In.uleb()).value_or(0); };
  while (true) {
    AddressRange Range;
    switch (uint8_t Kind = In.u8()) {
    case DW_RLE_end_of_list:
      return !In.failed();
    case DW_RLE_base_addressx:
      Base = Pooled();
      continue;
    case DW_RLE_base_address:
      Base = In.sized(Size);
      continue;
    case DW_RLE_offset_pair:
      Range = {Base + In.uleb(), Base + In.uleb()};
      if (Base == Dropped)
        continue;
      break;
    case DW_RLE_startx_endx:
      Range = {Pooled(), Pooled()};
      break;
    case DW_RLE_start_end:
      Range = {In.sized(Size), In.sized(Size)};
      break;
    case DW_RLE_startx_length:
    case DW_RLE_start_length:
      Range.Low = Kind == DW_RLE_start_length ? In.sized(Size) : Pooled();
      Range.High = Range.Low + In.uleb();
      break;
    default:
      return false;
    }
    if (Range.Low != Dropped)
      Out.push_back(Range);
  }
}

} // namespace fastindex
