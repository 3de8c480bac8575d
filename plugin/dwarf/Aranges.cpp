#include "fastindex/dwarf/Aranges.h"

using namespace llvm;

namespace fastindex {

Error readAranges(const Sections &File,
                  function_ref<void(uint64_t, ArrayRef<AddressRange>)> Visit) {
  std::vector<AddressRange> Ranges;
  for (Cursor Sets(File[SectionKind::Aranges], 0, File.LittleEndian);
       !Sets.atEnd();) {
    uint64_t Start = Sets.offset();
    uint8_t OffsetSize;
    uint64_t Length = Sets.initialLength(OffsetSize);
    uint64_t LengthSize = Sets.offset() - Start;
    Cursor In(Sets.bytes(Length), 0, File.LittleEndian);
    In.u16();
    uint64_t UnitOffset = In.sized(OffsetSize);
    uint64_t Size = In.u8(), SegmentSize = In.u8();
    if (In.failed() || SegmentSize || (Size != 2 && Size != 4 && Size != 8))
      return File.error(SectionKind::Aranges, Start, "malformed header");
    In.skip(-(LengthSize + In.offset()) % (2 * Size));

    Ranges.clear();
    while (!In.atEnd()) {
      uint64_t Low = In.sized(Size);
      Ranges.push_back({Low, Low + In.sized(Size)});
    }
    if (In.failed() || Ranges.empty() || Ranges.back().Low ||
        Ranges.back().High)
      return File.error(SectionKind::Aranges, Start, "the set has no end");
    Visit(UnitOffset, ArrayRef(Ranges).drop_back());
  }
  return Error::success();
}

} // namespace fastindex
