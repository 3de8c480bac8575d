#include "lldb/host/abi/Memory.h"
#include <fcntl.h>
#include <unistd.h>
#include <utility>

using namespace llvm;

namespace fastindex::plugin {

static thread_local const ManyPeeks *Shared = nullptr;

ManyPeeks::ManyPeeks() : Outer(std::exchange(Shared, this)) {
  if (pipe2(Ends, O_CLOEXEC | O_NONBLOCK) != 0)
    Ends[0] = Ends[1] = -1;
}

ManyPeeks::~ManyPeeks() {
  Shared = Outer;
  for (int End : Ends)
    close(End);
}

size_t ManyPeeks::copy(Word From, char *Into, size_t Size) const {
  // A write that meets a fault passes nothing, so none crosses a page.
  constexpr size_t SmallestPage = 4096;
  size_t Done = 0;
  while (Done < Size) {
    auto Piece = ssize_t(
        std::min(Size - Done, SmallestPage - (From + Done) % SmallestPage));
    if (write(Ends[1], asPointer<void>(From + Done), Piece) != Piece ||
        read(Ends[0], Into + Done, Piece) != Piece)
      break;
    Done += Piece;
  }
  return Done;
}

static size_t copyIfReadable(Word From, void *Into, size_t Size) {
  auto *Bytes = static_cast<char *>(Into);
  return Shared ? Shared->copy(From, Bytes, Size)
                : ManyPeeks().copy(From, Bytes, Size);
}

bool isReadable(const void *Address, size_t Size) {
  char Sink[4096];
  for (size_t Done = 0; Done < Size; Done += sizeof(Sink))
    if (size_t Piece = std::min(Size - Done, sizeof(Sink));
        copyIfReadable(asWord(Address) + Done, Sink, Piece) != Piece)
      return false;
  return true;
}

SmallVector<Word, 0> peek(Word Object, size_t Count) {
  SmallVector<Word, 0> Words;
  if (!Object || Object % sizeof(Word))
    return Words;
  Words.resize(Count);
  Words.resize(copyIfReadable(Object, Words.data(), Count * sizeof(Word)) /
               sizeof(Word));
  return Words;
}

Word wordAt(Word Object, size_t Index) {
  SmallVector<Word, 0> One =
      peek(Object ? Object + Index * sizeof(Word) : 0, 1);
  return One.empty() ? 0 : One.front();
}

} // namespace fastindex::plugin
