#include "fastindex/dwarf/Inflate.h"
#include "fastindex/dwarf/Cursor.h"
#include "fastindex/support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include <libdeflate.h>
#include <zstd.h>

using namespace llvm;

namespace fastindex {

Expected<CompressedSection> CompressedSection::parse(Bytes Raw, bool Is64Bit,
                                                     bool LittleEndian) {
  unsigned Word = Is64Bit ? 8 : 4;
  Cursor In(Raw, 0, LittleEndian);
  CompressedSection Section;
  Section.Method = In.u32();
  In.skip(Word - 4);
  Section.Size = In.sized(Word);
  In.skip(Word);
  if (In.failed())
    return createStringError("the compression header is cut short");
  if (Section.Method != ELF::ELFCOMPRESS_ZLIB &&
      Section.Method != ELF::ELFCOMPRESS_ZSTD)
    return createStringError("unknown compression " + Twine(Section.Method));
  return Section.finish(Raw, In.offset());
}

Expected<CompressedSection> CompressedSection::parseOld(Bytes Raw) {
  Cursor In(Raw, 0, /*LittleEndian=*/false);
  bool HasMagic = toStringRef(In.bytes(4)) == "ZLIB";
  CompressedSection Section;
  Section.Method = ELF::ELFCOMPRESS_ZLIB;
  Section.Size = In.u64();
  if (!HasMagic || In.failed())
    return createStringError("the compression header is damaged");
  return Section.finish(Raw, In.offset());
}

Expected<CompressedSection> CompressedSection::finish(Bytes Raw,
                                                      uint64_t HeaderSize) {
  if (Size > std::clamp<uint64_t>(Raw.size() * MaxRatio, 1 << 20, MaxSize))
    return createStringError("inflating " + formatSize(Raw.size()) + " to " +
                             formatSize(Size) + " passes the limit of " +
                             Twine(MaxRatio) + " times or " +
                             formatSize(MaxSize));
  Payload = Raw.drop_front(HeaderSize);
  return *this;
}

Expected<OwnedBytes> CompressedSection::inflate() const {
  std::shared_ptr<uint8_t> Out;
  if (Error E = allocateBlock(Size).moveInto(Out))
    return E;
  bool Whole;
  if (Method == ELF::ELFCOMPRESS_ZSTD) {
    Whole = ZSTD_decompress(Out.get(), Size, Payload.data(), Payload.size()) ==
            Size;
  } else {
    libdeflate_decompressor *State = libdeflate_alloc_decompressor();
    Whole = State && libdeflate_zlib_decompress(State, Payload.data(),
                                                Payload.size(), Out.get(), Size,
                                                nullptr) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(State);
  }
  if (!Whole)
    return createStringError("the compressed data is damaged");
  return OwnedBytes{{Out.get(), Size}, Out};
}

} // namespace fastindex
