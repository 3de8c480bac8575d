#include "cache/SideFile.h"
#include "cache/CacheStore.h"
#include "cache/SizeCap.h"
#include "fastindex/cache/Sharing.h"
#include "support/Hash.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace fastindex::cachestore;

namespace fastindex {
namespace {

struct Header {
  std::array<char, 8> Magic = {'F', 'A', 'S', 'T', 'S', 'I', 'D', 'E'};
  Digest Key;
  support::ulittle64_t Checksum;

  Bytes bytes() const {
    return {reinterpret_cast<const uint8_t *>(this), sizeof(*this)};
  }
};
static_assert(sizeof(Header) == SideFile::HeaderSize);

} // namespace

SideFile::SideFile(const Settings &Chosen, StringRef Extension, Digest Key,
                   bool Shared)
    : Folders(Chosen.CacheDirs), MaxSize(Chosen.CacheMaxSize), Key(Key),
      Stem("/fastindex-v1-" + toHex(Key, /*LowerCase=*/true)),
      Extension(Extension), Shared(Shared) {}

std::optional<OwnedBytes> SideFile::read(const std::string &Path,
                                         SizeCheck Fits) const {
  std::optional<FileIdentity> File = expectedToOptional(FileIdentity::of(Path));
  Header Head;
  if (!File || File->Size < sizeof(Head) ||
      errorToBool(
          File->read(0, {reinterpret_cast<char *>(&Head), sizeof(Head)})) ||
      Head.Magic != Header().Magic || Head.Key != Key || !Fits(Unread(*File)))
    return std::nullopt;
  uint64_t Size = File->Size - sizeof(Head);
  auto Block = expectedToOptional(allocateBlock(Size));
  if (!Block ||
      errorToBool(File->read(sizeof(Head),
                             {reinterpret_cast<char *>(Block->get()), Size})))
    return std::nullopt;
  Bytes Content(Block->get(), Size);
  if (hash64(Content) != Head.Checksum)
    return std::nullopt;
  return OwnedBytes{Content, *Block};
}

bool SideFile::load(SizeCheck Fits, function_ref<bool(OwnedBytes)> Accept,
                    CacheOutcome &Outcome) const {
  for (const std::string &Folder : Folders) {
    std::string Path = Folder + Stem + Extension;
    std::optional<OwnedBytes> Content = read(Path, Fits);
    if (!Content || (Shared && !shareCacheFile(Path)) ||
        !Accept(std::move(*Content)))
      continue;
    if (Folder == Folders[0])
      markUsed(Path);
    Outcome.WasLoaded = true;
    Outcome.File = Path;
    return true;
  }
  return false;
}

Error SideFile::write(Bytes Content, const Origin &From) const {
  if (Error E = checkFits("it", HeaderSize + Content.size(), MaxSize))
    return E;
  if (Error E = makeFolder(Folders[0], Shared))
    return E;
  Header Head{.Key = Key, .Checksum = support::ulittle64_t(hash64(Content))};
  if (Error E = writeAtomically(Folders[0] + Stem, Extension,
                                {Head.bytes(), Content}, Shared))
    return E;
  pruneAfterWrite(Folders[0], MaxSize, Folders[0] + Stem + Extension,
                  stampOrigin(Folders[0] + Stem, Extension, From.Program,
                              From.Variant, Shared));
  return Error::success();
}

void SideFile::save(OwnedBytes Content, Origin From,
                    CacheOutcome &Outcome) const {
  if (Folders.empty()) {
    Outcome.NoFileBecause = NoFolder;
    return;
  }
  Outcome.File = Folders[0] + Stem + Extension;
  Outcome.Write = CacheWrite::start(
      [Self = *this, Content = std::move(Content), From = std::move(From)] {
        return Self.write(Content.Data, From);
      });
}

void SideFile::withhold(Error Reason, CacheOutcome &Outcome) const {
  Outcome.NoFileBecause = toString(std::move(Reason));
  if (!Folders.empty())
    Outcome.File = Folders[0] + Stem + Extension;
}

} // namespace fastindex
