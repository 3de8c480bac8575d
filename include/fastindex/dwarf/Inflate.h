#ifndef FASTINDEX_DWARF_INFLATE_H
#define FASTINDEX_DWARF_INFLATE_H

#include "fastindex/support/Memory.h"

namespace fastindex {

/// The content of an ELF section with `SHF_COMPRESSED`.
class CompressedSection {
public:
  /// Deflate cannot pass 1,032 to 1, and real DWARF stays under 50 to 1.
  static constexpr uint64_t MaxRatio = 1100;
  static constexpr uint64_t MaxSize = uint64_t(64) << 30;

  static llvm::Expected<CompressedSection> parse(Bytes Raw, bool Is64Bit,
                                                 bool LittleEndian);
  /// That of a `.zdebug_*` section.
  static llvm::Expected<CompressedSection> parseOld(Bytes Raw);
  uint64_t inflatedSize() const { return Size; }
  llvm::Expected<OwnedBytes> inflate() const;

private:
  llvm::Expected<CompressedSection> finish(Bytes Raw, uint64_t HeaderSize);

  Bytes Payload;
  uint64_t Size = 0;
  uint32_t Method = 0;
};

} // namespace fastindex

#endif
