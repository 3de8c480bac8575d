#include "cache/SideFile.h"
#include "cache/CacheStore.h"
#include "fastindex/cache/CacheFolder.h"
#include "fastindex/support/Text.h"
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

  Header(const Digest &Key, Bytes Content)
      : Key(Key), Checksum(hash64(Content)) {}
  Bytes bytes() const {
    return {reinterpret_cast<const uint8_t *>(this), sizeof(*this)};
  }
};

} // namespace

SideFile::SideFile(const Settings &Chosen, StringRef Extension, Digest Key)
    : Folders(Chosen.CacheDirs), MaxSize(Chosen.CacheMaxSize), Key(Key),
      Stem("/fastindex-v1-" + toHex(Key, /*LowerCase=*/true)),
      Extension(Extension) {}

std::optional<OwnedBytes> SideFile::read(const std::string &Path) const {
  std::optional<FileIdentity> File = expectedToOptional(FileIdentity::of(Path));
  if (!File || File->Size < sizeof(Header) || File->Size > UINT32_MAX)
    return std::nullopt;
  auto Block = expectedToOptional(allocateBlock(File->Size));
  if (!Block || errorToBool(File->read(
                    0, {reinterpret_cast<char *>(Block->get()), File->Size})))
    return std::nullopt;
  Bytes Whole(Block->get(), File->Size);
  Bytes Content = Whole.drop_front(sizeof(Header));
  if (Header(Key, Content).bytes() != Whole.take_front(sizeof(Header)))
    return std::nullopt;
  return OwnedBytes{Content, *Block};
}

bool SideFile::load(function_ref<bool(OwnedBytes)> Accept,
                    CacheOutcome &Outcome) const {
  for (const std::string &Folder : Folders) {
    std::string Path = Folder + Stem + Extension;
    std::optional<OwnedBytes> Content = read(Path);
    if (!Content || !Accept(std::move(*Content)))
      continue;
    if (Folder == Folders[0])
      markUsed(Path);
    Outcome.WasLoaded = true;
    Outcome.File = Path;
    return true;
  }
  return false;
}

Error SideFile::write(Bytes Content, bool Shared) const {
  if (Content.size() > MaxSize)
    return createStringError("it takes " + formatSize(Content.size()) +
                             ", more than cache-max-size");
  if (Error E = makeFolder(Folders[0], Shared))
    return E;
  if (Error E =
          writeAtomically(Folders[0] + Stem, Extension,
                          {Header(Key, Content).bytes(), Content}, Shared))
    return E;
  // It is saved, whether or not older files can be deleted.
  consumeError(pruneCache(Folders[0], MaxSize).takeError());
  return Error::success();
}

void SideFile::save(OwnedBytes Content, bool Shared,
                    CacheOutcome &Outcome) const {
  if (Folders.empty()) {
    Outcome.NoFileBecause = NoFolder;
    return;
  }
  Outcome.File = Folders[0] + Stem + Extension;
  Outcome.Write =
      CacheWrite::start([Self = *this, Content = std::move(Content), Shared] {
        return Self.write(Content.Data, Shared);
      });
}

} // namespace fastindex
