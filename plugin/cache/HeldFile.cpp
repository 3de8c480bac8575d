#include "fastindex/cache/HeldFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <atomic>

using namespace llvm;

namespace fastindex {

/// Of the list of mappings, when it was last read.
static std::atomic<size_t> MapsSize = 8 << 10;

uint64_t inodeMappedAt(const void *Address) {
  auto Maps = MemoryBuffer::getFileAsStream("/proc/self/maps");
  if (!Maps)
    return 0;
  MapsSize = (*Maps)->getBufferSize();
  for (StringRef Line : split((*Maps)->getBuffer(), '\n')) {
    // begin-end permissions offset device inode path
    uint64_t Begin, End, Inode;
    if (Line.consumeInteger(16, Begin) || !Line.consume_front("-") ||
        Line.consumeInteger(16, End) ||
        reinterpret_cast<uintptr_t>(Address) - Begin >= End - Begin)
      continue;
    SmallVector<StringRef, 5> Fields;
    Line.split(Fields, ' ', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
    return Fields.size() >= 4 && to_integer(Fields[3], Inode, 10) ? Inode : 0;
  }
  return 0;
}

static bool hasSameBytes(const FileIdentity &File, uint64_t Offset,
                         Bytes Held) {
  std::vector<char> Piece;
  for (uint64_t Done = 0; Done < Held.size(); Done += Piece.size()) {
    Piece.resize(std::min<uint64_t>(Held.size() - Done, 256 << 10));
    if (errorToBool(File.read(Offset + Done, Piece)) ||
        std::memcmp(Piece.data(), &Held[Done], Piece.size()) != 0)
      return false;
  }
  return true;
}

bool isHeldAt(const FileIdentity &File, uint64_t Offset, Bytes Held) {
  auto IsMapped = [&] {
    return inodeMappedAt(Held.data()) == File.Inode &&
           Offset + Held.size() <= File.Size;
  };
  // The list grows with each library, so reading it for each is quadratic. A
  // byte of it takes about as long as comparing this many.
  constexpr size_t CostOfByte = 16;
  // Neither test is enough: a remote file is read instead of mapped, and an
  // object file's mapping has been relocated.
  return Held.size() < MapsSize * CostOfByte
             ? hasSameBytes(File, Offset, Held) || IsMapped()
             : IsMapped() || hasSameBytes(File, Offset, Held);
}

} // namespace fastindex
