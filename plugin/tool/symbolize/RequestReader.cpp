#include "tool/symbolize/RequestReader.h"
#include "llvm/Support/FileSystem.h"
#include <poll.h>
#include <unistd.h>

using namespace llvm;

namespace fastindex::tool {

static constexpr size_t PipeSize = 64 << 10, MaxBatchSize = 1 << 20;

static bool inputArrives(int Milliseconds) {
  pollfd Input = {STDIN_FILENO, POLLIN, 0};
  return poll(&Input, 1, Milliseconds) > 0;
}

std::vector<StringRef> RequestReader::takeLines() {
  std::vector<StringRef> Lines;
  while (Taken < Buffer.size()) {
    size_t End = Buffer.find('\n', Taken + std::exchange(Searched, 0));
    if (End == std::string::npos && !Ended) {
      Searched = Buffer.size() - Taken;
      break;
    }
    char *Start = &Buffer[Taken];
    size_t Size = std::min(End, Buffer.size() - 1) + 1 - Taken;
    Taken += Size;
    if (!Verbatim)
      Size = std::remove_if(Start, Start + strnlen(Start, Size),
                            [](char C) { return C == '\r' || C == '\n'; }) -
             Start;
    Lines.emplace_back(Start, Size);
  }
  return Lines;
}

Expected<std::vector<StringRef>>
RequestReader::next(function_ref<void()> OnIdle) {
  Buffer.erase(0, std::exchange(Taken, 0));
  std::array<char, PipeSize> Chunk;
  while (!Ended) {
    if (!inputArrives(IdleMilliseconds))
      OnIdle();
    size_t Before = Buffer.size();
    // Waiting here also serves a client whose pipe does not block.
    for (int Patience = -1; !Ended && Buffer.size() - Before < MaxBatchSize &&
                            inputArrives(Patience);
         Patience = 0) {
      Expected<size_t> Size = sys::fs::readNativeFile(STDIN_FILENO, Chunk);
      if (!Size)
        return createStringError("cannot read the requests: " +
                                 toString(Size.takeError()));
      Buffer.append(Chunk.data(), *Size);
      Ended = *Size == 0;
    }
    if (std::vector<StringRef> Lines = takeLines(); !Lines.empty())
      return Lines;
  }
  return std::vector<StringRef>();
}

} // namespace fastindex::tool
