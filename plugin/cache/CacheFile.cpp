#include "cache/CacheFile.h"
#include "cache/CheckedStorage.h"
#include "support/Hash.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace fastindex::cachefile {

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
  Out << checksumsOf(Names.parts(), BlockSize);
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
    Blocks += divideCeil(std::min<uint64_t>(Size, Data.size()), BlockSize);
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
                                                  BlockSize, std::move(Owner));
  if (Error E = Index::create(std::move(Parts), std::move(Storage))
                    .moveInto(File.Names))
    return E;
  return File;
}

Expected<Contents> open(StringRef Path) {
  auto Copy = PartialCopy::of(Path, sizeof(Header));
  if (!Copy)
    return Copy.takeError();
  Bytes Data = (*Copy)->data();
  return decode(Data, std::move(*Copy));
}

} // namespace fastindex::cachefile
