#include "cache/PiecemealFile.h"
#include "cache/Container.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace fastindex {
namespace {

constexpr uint64_t BlockSize = 4 << 10;
/// Threads read different parts side by side.
constexpr uint64_t PartSize = 64 * BlockSize;

struct Header {
  PiecemealFile::Magic Kind;
  Digest Key, Content;
  support::ulittle64_t ManifestSize, DataSize;
};

constexpr Container::Format Frame = {sizeof(Header), BlockSize};

/// The blocks that a thread has read last, of any file.
class RecentBlocks {
public:
  static RecentBlocks &ofThisThread() {
    thread_local auto Own = std::make_unique_for_overwrite<RecentBlocks>();
    return *Own;
  }

  /// \p Id is not zero. Null if that block is not here.
  const uint8_t *find(uint64_t Id) {
    size_t Slot = llvm::find(Ids, Id) - Ids.begin();
    if (Slot == Count)
      return nullptr;
    LastUses[Slot] = ++Now;
    return Contents[Slot].data();
  }

  Expected<const uint8_t *> add(uint64_t Id,
                                function_ref<Error(uint8_t *)> Fill) {
    size_t Slot = min_element(LastUses) - LastUses.begin();
    Ids[Slot] = 0;
    if (Error E = Fill(Contents[Slot].data()))
      return E;
    Ids[Slot] = Id;
    LastUses[Slot] = ++Now;
    return Contents[Slot].data();
  }

private:
  static constexpr size_t Count = 32;

  std::array<uint64_t, Count> Ids = {}, LastUses = {};
  uint64_t Now = 0;
  std::array<std::array<uint8_t, BlockSize>, Count> Contents;
};

} // namespace

std::unique_ptr<PiecemealFile> PiecemealFile::open(StringRef Path, Magic Kind,
                                                   const Digest &Key) {
  auto Copy = expectedToOptional(PartialCopy::of(Path, sizeof(Header)))
                  .value_or(nullptr);
  if (!Copy)
    return nullptr;
  Copy->holdOpen();
  Bytes File = Copy->data();
  auto New = std::make_unique<PiecemealFile>();
  New->Copy = Copy.get();
  auto ReadHeader = [&](Bytes Start) -> Expected<Container::Sizes> {
    const auto &Head = *reinterpret_cast<const Header *>(Start.data());
    // Every kind has offsets of 32 bits.
    if (Head.Kind != Kind || Head.Key != Key || Head.DataSize > UINT32_MAX)
      return Container::damaged();
    New->Content = Head.Content;
    New->Data = File.take_back(Head.DataSize);
    Container::Sizes Stated{Head.ManifestSize};
    for (uint64_t At = 0; At < Head.DataSize; At += PartSize)
      Stated.Parts.push_back(std::min(PartSize, Head.DataSize - At));
    return Stated;
  };
  std::optional<Container> Opened = expectedToOptional(
      Container::open(Frame, File, std::move(Copy), ReadHeader));
  if (!Opened)
    return nullptr;
  New->Manifest = Opened->Manifest;
  New->Storage = std::move(Opened->Storage);
  New->Readings = std::vector<std::atomic<uint8_t>>(
      divideCeil(New->Data.size(), BlockSize));
  static std::atomic<uint64_t> NextId = 1;
  New->FirstId = NextId.fetch_add(New->Readings.size());
  return New;
}

std::string PiecemealFile::encodePrefix(Magic Kind, const Digest &Key,
                                        const Digest &Content,
                                        StringRef Manifest, Bytes Data) {
  Header Head{Kind, Key, Content, support::ulittle64_t(Manifest.size()),
              support::ulittle64_t(Data.size())};
  return Container::encodePrefix(Frame, &Head, Manifest, Data);
}

Expected<Bytes> PiecemealFile::view(uint64_t Offset, uint64_t Size) const {
  if (Offset > Data.size() || Size > Data.size() - Offset)
    return Container::damaged();
  for (uint64_t At = Offset, Piece; At < Offset + Size; At += Piece) {
    Piece = std::min(Offset + Size - At, PartSize - At % PartSize);
    if (Error E = Storage->verify(At / PartSize, At % PartSize, Piece))
      return E;
  }
  return Data.slice(Offset, Size);
}

/// A batch of requests needs most blocks for a moment only, and fresh memory
/// costs several times as much as reading into it. So a block gets a place of
/// its own only if it has to be read again and again.
Expected<const uint8_t *> PiecemealFile::block(uint64_t Index) const {
  constexpr uint8_t MaxReadings = 2, IsKept = UINT8_MAX;
  uint64_t At = Index * BlockSize;
  Bytes Home = Data.drop_front(At).take_front(BlockSize);
  uint8_t SoFar = Readings[Index];
  if (SoFar == IsKept)
    return Home.data();
  if (SoFar == MaxReadings) {
    if (Error E = Storage->verify(At / PartSize, At % PartSize, Home.size()))
      return E;
    Readings[Index] = IsKept;
    return Home.data();
  }
  RecentBlocks &Recent = RecentBlocks::ofThisThread();
  if (const uint8_t *Known = Recent.find(FirstId + Index))
    return Known;
  return Recent.add(FirstId + Index, [&](uint8_t *Into) {
    Readings[Index].compare_exchange_strong(SoFar, SoFar + 1);
    if (Error E = Copy->read(Home.data() - Copy->data().data(),
                             {reinterpret_cast<char *>(Into), Home.size()}))
      return E;
    return Storage->checkBlock(Index, {Into, Home.size()});
  });
}

Error PiecemealFile::read(uint64_t Offset,
                          MutableArrayRef<uint8_t> Into) const {
  while (!Into.empty()) {
    Expected<const uint8_t *> Start = block(Offset / BlockSize);
    if (!Start)
      return Start.takeError();
    size_t Size = std::min(Into.size(), BlockSize - Offset % BlockSize);
    std::memcpy(Into.data(), *Start + Offset % BlockSize, Size);
    Into = Into.drop_front(Size);
    Offset += Size;
  }
  return Error::success();
}

} // namespace fastindex
