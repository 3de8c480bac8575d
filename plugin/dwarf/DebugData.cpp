#include "fastindex/dwarf/DebugData.h"
#include "fastindex/support/Text.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include <lzma.h>

using namespace llvm;

namespace fastindex {

/// The symbols of a web browser take a fifth of this.
static constexpr size_t MaxSize = size_t(1) << 30;

Expected<std::optional<Binary>> openDebugData(const Binary &Program) {
  Bytes Packed = Program.section(".gnu_debugdata");
  if (Packed.empty())
    return std::nullopt;
  std::string Name = (Program.path() + ": .gnu_debugdata").str();

  SmallVector<char, 0> Out;
  lzma_stream Stream = LZMA_STREAM_INIT;
  lzma_ret Status = lzma_stream_decoder(&Stream, MaxSize, 0);
  Stream.next_in = Packed.data();
  Stream.avail_in = Packed.size();
  while (Status == LZMA_OK && Stream.total_out < MaxSize) {
    Out.resize_for_overwrite(
        std::clamp<size_t>(2 * Stream.total_out, 64 << 10, MaxSize));
    Stream.next_out = reinterpret_cast<uint8_t *>(&Out[Stream.total_out]);
    Stream.avail_out = Out.size() - Stream.total_out;
    Status = lzma_code(&Stream, LZMA_FINISH);
  }
  Out.truncate(Stream.total_out);
  lzma_end(&Stream);
  if (Status == LZMA_OK)
    return createStringError(Name + ": inflates past the limit of " +
                             formatSize(MaxSize));
  if (Status != LZMA_STREAM_END)
    return createStringError(Name + ": the compressed data is damaged");
  return Binary::parse(
      std::make_unique<SmallVectorMemoryBuffer>(std::move(Out), Name, false));
}

} // namespace fastindex
