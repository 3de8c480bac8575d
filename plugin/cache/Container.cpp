#include "cache/Container.h"
#include "cache/Hasher.h"
#include "fastindex/dwarf/Cursor.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex {

/// It is read before its checksum can be tested. This holds the paths of a
/// quarter of a million split files, at 1 KiB each.
static constexpr uint64_t MaxManifestSize = 256 << 20;

Error Container::damaged() {
  return createStringError("the cache file is damaged");
}

std::string Container::encodePrefix(Format Kind, const void *Header,
                                    StringRef Manifest, ArrayRef<Bytes> Parts) {
  Hasher Prefix;
  Prefix.bytes({static_cast<const char *>(Header), Kind.HeaderSize});
  Prefix.bytes(Manifest);
  Prefix.number(hash64(Prefix.Data));
  for (Bytes Part : Parts)
    for (uint64_t At = 0; At < Part.size(); At += Kind.BlockSize)
      Prefix.number(hash64(Part.drop_front(At).take_front(Kind.BlockSize)));
  return std::move(Prefix.Data);
}

Expected<Container> Container::open(Format Kind, Bytes File,
                                    std::unique_ptr<IndexStorage> Owner,
                                    HeaderReader ReadHeader) {
  auto Fetch = [&](Bytes Range) {
    return !errorToBool(
        Owner->verify(0, Range.data() - File.data(), Range.size()));
  };
  Cursor In(File, 0, /*LittleEndian=*/true);
  Bytes Header = In.bytes(Kind.HeaderSize);
  if (In.failed() || !Fetch(Header))
    return damaged();
  Expected<Sizes> Stated = ReadHeader(Header);
  if (!Stated)
    return Stated.takeError();

  // Nothing more is read unless the sizes add up.
  Container New{In.bytes(Stated->Manifest)};
  Bytes Covered = File.take_front(In.offset());
  Bytes Checksum = In.bytes(sizeof(uint64_t));
  uint64_t Blocks = 0;
  for (uint64_t Size : Stated->Parts)
    Blocks += divideCeil(std::min<uint64_t>(Size, File.size()), Kind.BlockSize);
  Bytes Checksums = In.bytes(Blocks * sizeof(uint64_t));
  for (uint64_t Size : Stated->Parts)
    New.Parts.push_back(In.bytes(Size));
  if (In.failed() || In.offset() != File.size() ||
      New.Manifest.size() > MaxManifestSize ||
      !Fetch(Bytes(Header.end(), Checksum.end())) ||
      support::endian::read64le(Checksum.data()) != hash64(Covered) ||
      !Fetch(Checksums))
    return damaged();
  // So the checksums belong to this header.
  if (Error E = Owner->checkStillThere())
    return E;
  New.Storage = std::make_unique<CheckedStorage>(
      File, New.Parts, Checksums, Kind.BlockSize, std::move(Owner));
  return New;
}

} // namespace fastindex
