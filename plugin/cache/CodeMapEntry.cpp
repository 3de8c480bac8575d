#include "fastindex/cache/CodeMapEntry.h"
#include "cache/Container.h"
#include "cache/Hasher.h"
#include "fastindex/dwarf/Cursor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace fastindex {
namespace {

/// A lookup reads a little in a dozen places.
constexpr uint64_t BlockSize = 4 << 10;
/// Threads read different parts side by side.
constexpr uint64_t PartSize = 64 * BlockSize;

struct Header {
  std::array<char, 8> Magic = {'F', 'A', 'S', 'T', 'M', 'A', 'P', 0};
  Digest Key, Content;
  support::ulittle64_t ManifestSize, MapSize;
};

constexpr Container::Format Frame = {sizeof(Header), BlockSize};

/// The blocks that a thread has read last, of any map.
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

/// A batch of requests needs most blocks for a moment only, and fresh memory
/// costs several times as much as reading into it. So a block gets a place of
/// its own only if it has to be read again and again.
class MapFile final : public ByteSource {
public:
  static std::unique_ptr<MapFile> open(StringRef Path, const Digest &Key) {
    auto Copy = expectedToOptional(PartialCopy::of(Path, sizeof(Header)))
                    .value_or(nullptr);
    if (!Copy)
      return nullptr;
    Copy->holdOpen();
    Bytes File = Copy->data();
    auto New = std::make_unique<MapFile>();
    New->Copy = Copy.get();
    auto ReadHeader = [&](Bytes Start) -> Expected<Container::Sizes> {
      const auto &Head = *reinterpret_cast<const Header *>(Start.data());
      // A map has offsets of 32 bits.
      if (Head.Magic != Header().Magic || Head.Key != Key ||
          Head.MapSize > UINT32_MAX)
        return Container::damaged();
      New->Content = Head.Content;
      New->Map = File.take_back(Head.MapSize);
      Container::Sizes Stated{Head.ManifestSize};
      for (uint64_t At = 0; At < Head.MapSize; At += PartSize)
        Stated.Parts.push_back(std::min(PartSize, Head.MapSize - At));
      return Stated;
    };
    std::optional<Container> Opened = expectedToOptional(
        Container::open(Frame, File, std::move(Copy), ReadHeader));
    if (!Opened)
      return nullptr;
    for (Cursor Manifest(Opened->Manifest, 0, /*LittleEndian=*/true);
         !Manifest.atEnd();)
      New->Late.emplace_back(Manifest.cstring());
    New->Storage = std::move(Opened->Storage);
    New->Readings = std::vector<std::atomic<uint8_t>>(
        divideCeil(New->Map.size(), BlockSize));
    static std::atomic<uint64_t> NextId = 1;
    New->FirstId = NextId.fetch_add(New->Readings.size());
    return New;
  }

  uint64_t size() const override { return Map.size(); }
  Error read(uint64_t Offset, MutableArrayRef<uint8_t> Into) const override {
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

  Digest Content = {};
  std::vector<std::string> Late;

private:
  static constexpr uint8_t MaxReadings = 2, IsKept = UINT8_MAX;

  /// It lasts until this thread asks for another.
  Expected<const uint8_t *> block(uint64_t Index) const {
    uint64_t At = Index * BlockSize;
    Bytes Home = Map.drop_front(At).take_front(BlockSize);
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

  Bytes Map;
  std::unique_ptr<CheckedStorage> Storage;
  /// Storage owns it.
  const PartialCopy *Copy = nullptr;
  mutable std::vector<std::atomic<uint8_t>> Readings;
  /// No two blocks of a process have one id.
  uint64_t FirstId = 0;
};

FileIdentity identityOrNone(StringRef Path) {
  return expectedToOptional(FileIdentity::of(Path)).value_or(FileIdentity());
}

} // namespace

Sighting::Sighting(StringRef Path, Outcome Was)
    : Path(Path), Was(Was), File(identityOrNone(Path)) {}

Expected<CodeMapEntry> CodeMapEntry::open(const Settings &Chosen,
                                          ArrayRef<std::string> Paths,
                                          uint32_t Revision) {
  if (Paths.empty())
    return createStringError("the program is in no file");
  Expected<FileIdentity> Program = FileIdentity::of(Paths.front());
  if (!Program)
    return Program.takeError();
  CodeMapEntry Entry;
  Hasher Recipe{"code map"};
  for (uint64_t Value :
       {uint64_t(Revision), Program->Size, uint64_t(Paths.size())})
    Recipe.number(Value);
  if (Error E = Entry.place(Chosen, std::move(*Program), Recipe.Data, ".map"))
    return E;
  Entry.addInputs(Paths.drop_front());
  Entry.EarlyPaths = Paths;
  return Entry;
}

void CodeMapEntry::addInputs(ArrayRef<std::string> Paths) {
  for (const std::string &Each : Paths)
    Inputs.push_back(identityOrNone(Each));
}

std::unique_ptr<ByteSource> CodeMapEntry::load() {
  for (const std::string &Folder : Folders) {
    std::unique_ptr<MapFile> File = MapFile::open(pathIn(Folder), Key);
    if (!File)
      continue;
    Inputs.resize(EarlyPaths.size());
    addInputs(File->Late);
    if (accept(Folder, File->Content))
      return File;
  }
  return nullptr;
}

Error CodeMapEntry::takeInputs(ArrayRef<std::string> Late,
                               ArrayRef<Sighting> Seen) {
  auto Changed = [](StringRef Path) {
    return createStringError(Path + ": changed while it was read");
  };
  Inputs.resize(EarlyPaths.size());
  StringMap<FileIdentity> Known;
  for (auto [Path, Input] : zip(EarlyPaths, Inputs))
    Known.try_emplace(Path, Input);
  StringSet<> IsLate(from_range, Late);
  for (const Sighting &Each : Seen) {
    if (IsLate.contains(Each.Path))
      Known.try_emplace(Each.Path, Each.File);
    auto Input = Known.find(Each.Path);
    bool IsInKey = Input != Known.end() && !Input->second.Path.empty();
    if (!IsInKey && Each.Was == Sighting::Outcome::Used)
      return createStringError(Each.Path + ": turned up only during the work");
    if (IsInKey && (Each.Was == Sighting::Outcome::Missing ||
                    Input->second.fields() != Each.File.fields()))
      return Changed(Each.Path);
  }
  for (const std::string &Path : Late)
    Inputs.push_back(Known[Path]);
  // The others are checked when they have been hashed.
  for (const auto &[Path, Input] : Known)
    if (Input.Path.empty() && !identityOrNone(Path).Path.empty())
      return Changed(Path);
  return Error::success();
}

Error CodeMapEntry::save(Bytes Map, ArrayRef<std::string> Late,
                         ArrayRef<Sighting> Seen, bool Shared) {
  if (Error E = takeInputs(Late, Seen))
    return E;
  Header Head{.Key = Key, .MapSize = support::ulittle64_t(Map.size())};
  if (Error E =
          beginSave("the code map", Map.size(), Shared).moveInto(Head.Content))
    return E;
  std::string Manifest;
  for (const std::string &Path : Late)
    Manifest.append(Path).push_back(0);
  Head.ManifestSize = Manifest.size();
  std::string Prefix = Container::encodePrefix(Frame, &Head, Manifest, Map);
  return finishSave({arrayRefFromStringRef(Prefix), Map}, Head.Content, Shared);
}

} // namespace fastindex
