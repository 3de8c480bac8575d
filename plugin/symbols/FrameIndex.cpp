#include "fastindex/symbols/FrameIndex.h"
#include "fastindex/dwarf/Cursor.h"
#include "support/LargeVector.h"
#include "support/RadixSort.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex::symbols {
namespace {

constexpr uint8_t FormatBits = 0x0f, BaseBits = 0x70;
/// The length and the id.
constexpr uint64_t HeaderSize = 8;

struct Reader {
  Bytes Section;
  uint64_t Address;
  uint8_t AddressSize;

  uint64_t number(Cursor &In, uint8_t Encoding) const {
    switch (Encoding & FormatBits) {
    case DW_EH_PE_absptr:
      return In.sized(AddressSize);
    case DW_EH_PE_udata4:
      return In.u32();
    case DW_EH_PE_sdata4:
      return SignExtend64<32>(In.u32());
    case DW_EH_PE_udata8:
    case DW_EH_PE_sdata8:
      return In.u64();
    default:
      In.fail();
      return 0;
    }
  }

  uint64_t pointer(Cursor &In, uint8_t Encoding) const {
    uint64_t Here = Address + In.offset(), Value = number(In, Encoding);
    if ((Encoding & BaseBits) == DW_EH_PE_pcrel)
      return Here + SignExtend64(Value, AddressSize * 8);
    if (Encoding & BaseBits)
      In.fail();
    return Value;
  }

  /// Reads a CIE for the encoding of its FDEs' addresses.
  uint8_t addressEncoding(Cursor &In) const {
    uint8_t Encoding = DW_EH_PE_absptr, Version = In.u8();
    StringRef Augmentation = In.cstring();
    if (Version > 4 || Augmentation.size() > 7)
      In.fail();
    if (!Augmentation.consume_front("z"))
      return Encoding;
    In.uleb();
    In.sleb();
    In.u8();
    In.uleb();
    for (char Letter : Augmentation) {
      if (Letter == 'L')
        In.u8();
      else if (Letter == 'P')
        pointer(In, In.u8());
      else if (Letter == 'R')
        Encoding = In.u8();
    }
    return Encoding;
  }
};

} // namespace

static void sortFrames(std::vector<Frame> &Frames) {
  auto Before = [](const Frame &A, const Frame &B) {
    return std::tie(A.Address, A.Size, A.Offset) <
           std::tie(B.Address, B.Size, B.Offset);
  };
  if (!is_sorted(Frames, Before))
    radixSort(Frames, [](const Frame &Each) { return Each.Address; });
  if (!is_sorted(Frames, Before))
    sort(Frames, Before);
}

Expected<FrameIndex> FrameIndex::read(Bytes Section, uint64_t Address,
                                      uint8_t AddressSize) {
  if (Section.size() > INT32_MAX)
    return createStringError("its .eh_frame is too large");
  Reader Entries{Section, Address, AddressSize};
  FrameIndex Index;
  constexpr size_t SmallFrame = 24;
  reserveLarge(Index.Frames, Section.size() / SmallFrame);
  SmallDenseMap<uint64_t, uint8_t> Encodings;
  for (uint64_t Offset = 0, Next; Offset + HeaderSize <= Section.size();
       Offset = Next) {
    Cursor In(Section, Offset, /*LittleEndian=*/true);
    uint32_t Length = In.u32(), Id = In.u32();
    Next = Offset + sizeof(Length) + Length;
    if (Length == 0 || Id == 0) {
      Index.CieOffsets.push_back(Offset);
      if (Length)
        Encodings[Offset] = Entries.addressEncoding(In);
    } else if (auto Cie = Encodings.find(uint32_t(Offset + 4 - Id));
               Cie != Encodings.end() && Id <= Offset + 4) {
      uint64_t Begin = Entries.pointer(In, Cie->second);
      Index.Frames.push_back(
          {Begin, uint32_t(Entries.number(In, Cie->second)), uint32_t(Offset)});
    } else {
      In.fail();
    }
    if (In.failed() || Next > Section.size())
      return createStringError("its .eh_frame is unusual at offset 0x%" PRIx64,
                               Offset);
  }
  sortFrames(Index.Frames);
  return Index;
}

} // namespace fastindex::symbols
