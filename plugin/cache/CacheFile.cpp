#include "cache/CacheFile.h"
#include "cache/Descriptor.h"
#include "support/Hash.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"
#include <sys/stat.h>

using namespace llvm;

namespace fastindex::cachefile {
namespace {

uint64_t blocksIn(uint64_t Size) { return divideCeil(Size, BlockSize); }

uint64_t checksumOf(Bytes Part, uint64_t Block) {
  return hash64(Part.drop_front(Block * BlockSize).take_front(BlockSize));
}

class CheckedStorage : public IndexStorage {
public:
  CheckedStorage(std::vector<Bytes> InParts, Bytes Checksums,
                 std::unique_ptr<IndexStorage> Owner)
      : Parts(std::move(InParts)), Checksums(Checksums),
        Owner(std::move(Owner)), Checked(Checksums.size() / sizeof(uint64_t)) {
    uint64_t Blocks = 0;
    for (Bytes Part : Parts)
      FirstBlock.push_back(
          std::exchange(Blocks, Blocks + blocksIn(Part.size())));
  }

  Error verify(size_t Part, uint64_t Offset, uint64_t Size) const override {
    for (uint64_t Block = Offset / BlockSize; Block < blocksIn(Offset + Size);
         ++Block) {
      uint64_t Number = FirstBlock[Part] + Block;
      if (Checked[Number].load(std::memory_order_relaxed))
        continue;
      if (checksumOf(Parts[Part], Block) !=
          support::endian::read64le(&Checksums[Number * sizeof(uint64_t)]))
        return createStringError("block " + Twine(Number) +
                                 " of the cache file is damaged");
      Checked[Number].store(true, std::memory_order_relaxed);
    }
    return Error::success();
  }

  Error checkStillThere() const override { return Owner->checkStillThere(); }

private:
  std::vector<Bytes> Parts;
  std::vector<uint64_t> FirstBlock;
  Bytes Checksums;
  std::unique_ptr<IndexStorage> Owner;
  mutable std::vector<std::atomic<bool>> Checked;
};

class Mapping : public IndexStorage {
public:
  Mapping(sys::fs::mapped_file_region Mapped, std::string Path,
          const struct stat &Status)
      : Region(std::move(Mapped)), Path(std::move(Path)), Inode(Status.st_ino),
        HeaderHash(hashHeader()) {}

  Bytes data() const {
    return arrayRefFromStringRef(StringRef(Region.const_data(), Region.size()));
  }

  /// We replace files by renaming, but `cp` cuts and rewrites them in place.
  Error checkStillThere() const override {
    struct stat Now;
    if (::stat(Path.c_str(), &Now) == 0 && Now.st_ino == Inode &&
        (size_t(Now.st_size) != Region.size() || hashHeader() != HeaderHash))
      return createStringError("the cache file was overwritten while in use");
    return Error::success();
  }

private:
  uint64_t hashHeader() const {
    return hash64(data().take_front(sizeof(Header)));
  }

  sys::fs::mapped_file_region Region;
  std::string Path;
  ino_t Inode;
  uint64_t HeaderHash;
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
  if (!In.has(sizeof(Header)))
    return Damaged();
  const auto &Head =
      *reinterpret_cast<const Header *>(In.bytes(sizeof(Header)).data());
  if (Head.Magic != Magic || Head.FormatVersion != FormatVersion)
    return createStringError("the cache file has another format version");
  Cursor Manifest(In.bytes(Head.ManifestSize), 0, /*LittleEndian=*/true);
  uint64_t Covered = In.offset();
  uint64_t Checksum = In.u64();
  if (In.failed() || Checksum != hash64(Data.take_front(Covered)))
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
  Bytes Checksums = In.bytes(Blocks * sizeof(uint64_t));
  std::vector<Bytes> Parts;
  for (uint64_t Size : Head.PartSizes)
    Parts.push_back(In.bytes(Size));
  if (Manifest.failed() || In.offset() != Data.size())
    return Damaged();
  auto Storage =
      std::make_unique<CheckedStorage>(Parts, Checksums, std::move(Owner));
  if (Error E = Index::create(std::move(Parts), std::move(Storage))
                    .moveInto(File.Names))
    return E;
  return File;
}

Expected<Contents> map(const std::string &Path) {
  Descriptor File(Path, O_RDONLY);
  struct stat Status;
  if (!File || ::fstat(File.get(), &Status) != 0)
    return errnoError(Path);
  if (!S_ISREG(Status.st_mode) || Status.st_size == 0)
    return createStringError(Path + ": not a cache file");
  std::error_code Problem;
  sys::fs::mapped_file_region Region(File.get(),
                                     sys::fs::mapped_file_region::readonly,
                                     Status.st_size, 0, Problem);
  if (Problem)
    return pathError(Path, Problem);
  auto Owner = std::make_unique<Mapping>(std::move(Region), Path, Status);
  Bytes Data = Owner->data();
  return decode(Data, std::move(Owner));
}

} // namespace fastindex::cachefile
