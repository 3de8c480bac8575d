#include "cache/CacheFile.h"
#include "cache/Container.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace fastindex::cachefile {

static constexpr Container::Format Frame = {sizeof(Header), BlockSize};

std::string encodePrefix(const Contents &About, const Index &Names) {
  std::string Manifest;
  raw_string_ostream Out(Manifest);
  support::endian::Writer Numbers(Out, endianness::little);
  for (const SplitRef &Ref : About.Refs) {
    Numbers.write<uint64_t>(Ref.DwoId);
    Numbers.write<uint8_t>(Ref.CompDir.has_value());
    Out << Ref.Name << '\0' << Ref.CompDir.value_or("") << '\0';
  }
  Header Head;
  Head.Magic = Magic;
  Head.FormatVersion = FormatVersion;
  Head.RulesId = About.RulesId;
  Head.Key = About.Key;
  Head.Content = About.Content;
  Head.ManifestSize = Manifest.size();
  for (auto [Size, Part] : zip(Head.PartSizes, Names.parts()))
    Size = Part.size();
  return Container::encodePrefix(Frame, &Head, Manifest, Names.parts());
}

Expected<Contents> decode(Bytes Data, std::unique_ptr<IndexStorage> Owner) {
  Contents File;
  auto ReadHeader = [&](Bytes Start) -> Expected<Container::Sizes> {
    const auto &Head = *reinterpret_cast<const Header *>(Start.data());
    if (Head.Magic != Magic || Head.FormatVersion != FormatVersion)
      return createStringError("the cache file has another format version");
    File = {Head.RulesId, Head.Key, Head.Content};
    return Container::Sizes{
        Head.ManifestSize,
        {std::begin(Head.PartSizes), std::end(Head.PartSizes)}};
  };
  Expected<Container> Opened =
      Container::open(Frame, Data, std::move(Owner), ReadHeader);
  if (!Opened)
    return Opened.takeError();

  Cursor Manifest(Opened->Manifest, 0, /*LittleEndian=*/true);
  while (!Manifest.atEnd()) {
    SplitRef &Ref = File.Refs.emplace_back();
    Ref.DwoId = Manifest.u64();
    bool HasCompDir = Manifest.u8();
    Ref.Name = Manifest.cstring();
    if (StringRef CompDir = Manifest.cstring(); HasCompDir)
      Ref.CompDir = CompDir;
  }
  if (Manifest.failed())
    return Container::damaged();
  if (Error E =
          Index::create(std::move(Opened->Parts), std::move(Opened->Storage))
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
