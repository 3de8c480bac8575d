#include "cache/CacheFile.h"
#include "cache/Descriptor.h"
#include "support/Hash.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/Memory.h"
#include <mutex>

using namespace llvm;

namespace fastindex::cachefile {
namespace {

uint64_t blocksIn(uint64_t Size) { return divideCeil(Size, BlockSize); }

uint64_t checksumOf(Bytes Part, uint64_t Block) {
  return hash64(Part.drop_front(Block * BlockSize).take_front(BlockSize));
}

class CheckedStorage : public IndexStorage {
public:
  CheckedStorage(Bytes File, std::vector<Bytes> InParts, Bytes Checksums,
                 std::unique_ptr<IndexStorage> Owner)
      : File(File), Parts(std::move(InParts)), Checksums(Checksums),
        Owner(std::move(Owner)), Checked(Checksums.size() / sizeof(uint64_t)) {
    uint64_t Blocks = 0;
    for (Bytes Part : Parts)
      FirstBlock.push_back(
          std::exchange(Blocks, Blocks + blocksIn(Part.size())));
  }

  Error verify(size_t Part, uint64_t Offset, uint64_t Size) const override {
    uint64_t End = blocksIn(Offset + Size);
    for (uint64_t Block = Offset / BlockSize; Block < End; ++Block)
      if (!Checked[FirstBlock[Part] + Block].load(std::memory_order_acquire))
        if (Error E = readBlocks(Part, Block, End))
          return E;
    return Error::success();
  }

  Error checkStillThere() const override { return Owner->checkStillThere(); }

private:
  /// Reads and checks from \p Begin up to the first block that is checked.
  Error readBlocks(size_t Part, uint64_t Begin, uint64_t End) const {
    std::lock_guard Lock(Reading[Part]);
    uint64_t First = FirstBlock[Part], Stop = Begin;
    while (Stop < End && !Checked[First + Stop])
      ++Stop;
    Bytes Run = Parts[Part]
                    .drop_front(Begin * BlockSize)
                    .take_front((Stop - Begin) * BlockSize);
    if (Error E = Owner->verify(0, Run.data() - File.data(), Run.size()))
      return E;
    for (uint64_t Block = Begin; Block < Stop; ++Block) {
      if (checksumOf(Parts[Part], Block) !=
          support::endian::read64le(
              &Checksums[(First + Block) * sizeof(uint64_t)])) {
        if (Error Cause = checkStillThere())
          return Cause;
        return createStringError("block " + Twine(First + Block) +
                                 " of the cache file is damaged");
      }
      Checked[First + Block].store(true, std::memory_order_release);
    }
    return Error::success();
  }

  Bytes File;
  std::vector<Bytes> Parts;
  std::vector<uint64_t> FirstBlock;
  Bytes Checksums;
  std::unique_ptr<IndexStorage> Owner;
  mutable std::vector<std::atomic<bool>> Checked;
  mutable std::array<std::mutex, Index::NumParts> Reading;
};

/// Room for a whole file, into which ranges are read on request. A mapping
/// would fault once the file is cut, and change after it was checked. The file
/// is opened anew each time, so that a session uses up no descriptors.
class PartialCopy : public IndexStorage {
public:
  PartialCopy(sys::OwningMemoryBlock Room, FileIdentity File)
      : Room(std::move(Room)), File(std::move(File)) {}

  MutableArrayRef<char> data() const {
    return {static_cast<char *>(Room.base()), File.Size};
  }

  Error verify(size_t, uint64_t Offset, uint64_t Size) const override {
    return Size ? read(Offset, data().slice(Offset, Size)) : Error::success();
  }

  /// The header has the hash of the inputs, which settles all the rest.
  Error checkStillThere() const override {
    std::array<char, sizeof(Header)> Now;
    if (Error E = read(0, Now))
      return E;
    return data().take_front(Now.size()) == ArrayRef(Now) ? Error::success()
                                                          : changed();
  }

private:
  Error read(uint64_t Offset, MutableArrayRef<char> Into) const {
    return errorToBool(File.read(Offset, Into)) ? changed() : Error::success();
  }
  Error changed() const {
    return createStringError(sys::fs::exists(File.Path)
                                 ? "the cache file was overwritten while in use"
                                 : "the cache file was deleted while in use");
  }

  sys::OwningMemoryBlock Room;
  FileIdentity File;
};

} // namespace

std::string encodePrefix(const Contents &About, const Index &Names) {
  std::string Prefix(sizeof(Header), 0);
  raw_string_ostream Out(Prefix);
  support::endian::Writer Numbers(Out, endianness::little);
  for (const SplitRef &Ref : About.Refs) {
    Numbers.write<uint64_t>(Ref.DwoId);
    Numbers.write<uint8_t>(Ref.CompDir.has_value());
    Out << Ref.Name << '\0' << Ref.CompDir.value_or("") << '\0';
  }
  auto &Head = *reinterpret_cast<Header *>(Prefix.data());
  Head.Magic = Magic;
  Head.FormatVersion = FormatVersion;
  Head.RulesId = About.RulesId;
  Head.Key = About.Key;
  Head.Content = About.Content;
  Head.ManifestSize = Prefix.size() - sizeof(Header);
  for (auto [Size, Part] : zip(Head.PartSizes, Names.parts()))
    Size = Part.size();

  Numbers.write<uint64_t>(hash64(Prefix));
  for (Bytes Part : Names.parts())
    for (uint64_t Block = 0; Block < blocksIn(Part.size()); ++Block)
      Numbers.write<uint64_t>(checksumOf(Part, Block));
  return Prefix;
}

Expected<Contents> decode(Bytes Data, std::unique_ptr<IndexStorage> Owner) {
  auto Damaged = [] { return createStringError("the cache file is damaged"); };
  Cursor In(Data, 0, /*LittleEndian=*/true);
  auto Take = [&](uint64_t Size) {
    if (In.has(Size) && errorToBool(Owner->verify(0, In.offset(), Size)))
      In.fail();
    return In.bytes(Size);
  };
  Bytes Start = Take(sizeof(Header));
  if (In.failed())
    return Damaged();
  const auto &Head = *reinterpret_cast<const Header *>(Start.data());
  if (Head.Magic != Magic || Head.FormatVersion != FormatVersion)
    return createStringError("the cache file has another format version");
  Cursor Manifest(Take(Head.ManifestSize), 0, /*LittleEndian=*/true);
  uint64_t Covered = In.offset();
  Bytes Checksum = Take(sizeof(uint64_t));
  if (In.failed() || support::endian::read64le(Checksum.data()) !=
                         hash64(Data.take_front(Covered)))
    return Damaged();

  Contents File{Head.RulesId, Head.Key, Head.Content};
  while (!Manifest.atEnd()) {
    SplitRef &Ref = File.Refs.emplace_back();
    Ref.DwoId = Manifest.u64();
    bool HasCompDir = Manifest.u8();
    Ref.Name = Manifest.cstring();
    if (StringRef CompDir = Manifest.cstring(); HasCompDir)
      Ref.CompDir = CompDir;
  }

  uint64_t Blocks = 0;
  for (uint64_t Size : Head.PartSizes)
    Blocks += blocksIn(std::min<uint64_t>(Size, Data.size()));
  Bytes Checksums = Take(Blocks * sizeof(uint64_t));
  std::vector<Bytes> Parts;
  for (uint64_t Size : Head.PartSizes)
    Parts.push_back(In.bytes(Size));
  if (Manifest.failed() || In.offset() != Data.size())
    return Damaged();
  // So the checksums belong to this header.
  if (Error E = Owner->checkStillThere())
    return E;
  auto Storage = std::make_unique<CheckedStorage>(Data, Parts, Checksums,
                                                  std::move(Owner));
  if (Error E = Index::create(std::move(Parts), std::move(Storage))
                    .moveInto(File.Names))
    return E;
  return File;
}

Expected<Contents> open(StringRef Path) {
  Expected<FileIdentity> File = FileIdentity::of(Path);
  if (!File)
    return File.takeError();
  std::error_code Problem;
  sys::OwningMemoryBlock Room(sys::Memory::allocateMappedMemory(
      File->Size, nullptr, sys::Memory::MF_READ | sys::Memory::MF_WRITE,
      Problem));
  if (Problem)
    return pathError(Path, Problem);
  auto Owner = std::make_unique<PartialCopy>(std::move(Room), std::move(*File));
  ArrayRef<char> Data = Owner->data();
  return decode(arrayRefFromStringRef(StringRef(Data.data(), Data.size())),
                std::move(Owner));
}

} // namespace fastindex::cachefile
