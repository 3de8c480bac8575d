#ifndef FASTINDEX_DWARF_CURSOR_H
#define FASTINDEX_DWARF_CURSOR_H

#include "fastindex/support/Memory.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"
#include <cstring>

namespace fastindex {

/// Reads with a check of the bounds. A read past the end gives zero and fails
/// the cursor for good, so a caller checks once, after a run of reads.
class Cursor {
public:
  Cursor(Bytes Data, uint64_t Offset, bool LittleEndian)
      : Data(Data), Position(Offset), LittleEndian(LittleEndian) {}

  bool failed() const { return Position > Data.size(); }
  bool atEnd() const { return Position >= Data.size(); }
  uint64_t offset() const { return Position; }
  void fail() { Position = Data.size() + 1; }

  bool has(uint64_t Size) const {
    return !failed() && Size <= Data.size() - Position;
  }
  void skip(uint64_t Size) { has(Size) ? void(Position += Size) : fail(); }
  /// Like skip, with no branch: a size this small cannot wrap the position.
  void advance(uint32_t Size) { Position += Size; }

  Bytes bytes(uint64_t Size) {
    Bytes Result = has(Size) ? Data.slice(Position, Size) : Bytes();
    skip(Size);
    return Result;
  }

  uint8_t u8() {
    if (LLVM_LIKELY(Position < Data.size()))
      return Data.data()[Position++];
    fail();
    return 0;
  }
  uint16_t u16() { return fixed<uint16_t>(); }
  uint32_t u32() { return fixed<uint32_t>(); }
  uint64_t u64() { return fixed<uint64_t>(); }

  /// An unsigned number of up to 8 bytes.
  LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t sized(unsigned Size) {
    if (LLVM_LIKELY(Size == 4))
      return u32();
    if (Size == 8)
      return u64();
    uint64_t Value = 0;
#pragma GCC unroll 1
    for (unsigned I = 0; I < Size && I < 8; ++I)
      Value =
          LittleEndian ? Value | uint64_t(u8()) << (8 * I) : Value << 8 | u8();
    return Value;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t uleb() {
    uint8_t Byte = u8();
    if (LLVM_LIKELY(Byte < 0x80))
      return Byte;
    uint64_t Value = Byte & 0x7f;
    for (uint64_t Shift = 7; Byte & 0x80; Shift += 7) {
      Byte = u8();
      if (Shift < 64)
        Value |= uint64_t(Byte & 0x7f) << Shift;
    }
    return Value;
  }

  int64_t sleb() {
    uint64_t Start = Position, Value = uleb();
    uint64_t Bits = 7 * (Position - Start);
    if (failed())
      return 0;
    return Bits < 64 ? llvm::SignExtend64(Value, Bits) : int64_t(Value);
  }

  /// The text is followed by its NUL.
  llvm::StringRef cstring() {
    const uint8_t *Start = Data.data() + (atEnd() ? 0 : Position);
    const void *Nul =
        atEnd() ? nullptr : std::memchr(Start, 0, Data.size() - Position);
    if (!Nul) {
      fail();
      return "";
    }
    size_t Size = static_cast<const uint8_t *>(Nul) - Start;
    Position += Size + 1;
    return {reinterpret_cast<const char *>(Start), Size};
  }

  /// A unit's length, which also tells whether its offsets take 4 bytes or 8.
  uint64_t initialLength(uint8_t &OffsetSize) {
    uint32_t Length = u32();
    OffsetSize = Length == 0xffffffff ? 8 : 4;
    return OffsetSize == 8 ? u64() : Length;
  }

private:
  template <class T> T fixed() {
    if (LLVM_UNLIKELY(!has(sizeof(T)))) {
      fail();
      return 0;
    }
    Position += sizeof(T);
    return llvm::support::endian::read<T>(
        Data.data() + Position - sizeof(T),
        LittleEndian ? llvm::endianness::little : llvm::endianness::big);
  }

  Bytes Data;
  uint64_t Position;
  bool LittleEndian;
};

} // namespace fastindex

#endif
