#ifndef FASTINDEX_SYMBOLS_FRAMEINDEX_H
#define FASTINDEX_SYMBOLS_FRAMEINDEX_H

#include "fastindex/support/Memory.h"

namespace fastindex::symbols {

/// An FDE: the code that it covers, and its offset in the section.
struct Frame {
  uint64_t Address;
  uint32_t Size, Offset;
};

/// LLDB's index of `.eh_frame`. It makes a symbol for each FDE that has none.
struct FrameIndex {
  /// By address, then size.
  std::vector<Frame> Frames;
  std::vector<uint32_t> CieOffsets;

  /// Fails for what LLDB would complain of, and for forms that no common
  /// toolchain writes.
  static llvm::Expected<FrameIndex> read(Bytes Section, uint64_t Address,
                                         uint8_t AddressSize);
};

} // namespace fastindex::symbols

#endif
