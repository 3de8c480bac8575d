#include "fastindex/cache/CachePlace.h"
#include "cache/CacheStore.h"
#include "cache/Descriptor.h"
#include "cache/Hasher.h"
#include "cache/SizeCap.h"
#include "cache/UnreadSections.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/StringExtras.h"
#include <atomic>

using namespace llvm;
using namespace fastindex::cachestore;

namespace fastindex {

Error CachePlace::place(const Settings &Chosen, FileIdentity Main,
                        std::string Recipe, StringRef Kind) {
  if (Chosen.CacheDirs.empty())
    return createStringError(NoFolder);
  Hasher Fingerprint{std::move(Recipe)};
  constexpr uint64_t Samples = 8;
  std::vector<char> Sample(std::min<uint64_t>(Main.Size, 4096));
  for (uint64_t I = 0; I < Samples; ++I) {
    if (Error E =
            Main.read((Main.Size - Sample.size()) * I / (Samples - 1), Sample))
      return E;
    Fingerprint.bytes({Sample.data(), Sample.size()});
  }

  Folders = Chosen.CacheDirs;
  MaxSize = Chosen.CacheMaxSize;
  Key = Fingerprint.digest();
  Extension = Kind;
  Path = pathIn(Folders[0]);
  Inputs = {std::move(Main)};
  return Error::success();
}

std::string CachePlace::fileName(StringRef Suffix) const {
  return ("/fastindex-v1-" + toHex(Key, /*LowerCase=*/true) + Suffix).str();
}

std::string CachePlace::pathIn(const std::string &Folder) const {
  return Folder + fileName(Extension);
}

std::string CachePlace::stampName(const Digest &Content) const {
  Hasher Stamp;
  Stamp.bytes(toStringRef(Content));
  for (const FileIdentity &Input : Inputs)
    for (uint64_t Field : Input.fields())
      Stamp.number(Field);
  return fileName("-" + toHex(Stamp.digest(), /*LowerCase=*/true) + ".stamp");
}

std::chrono::nanoseconds CachePlace::unsettled() const {
  std::chrono::nanoseconds Longest(0);
  for (const FileIdentity &Input : Inputs)
    Longest = std::max(Longest, Input.Unsettled);
  return Longest;
}

/// Begins a hash that leaves out some of the main input. The hashes in released
/// files leave out nothing, whatever the file.
static constexpr StringLiteral PartialMark = "PART";

namespace {

/// A hash that this process has made, for a file of another kind to use. The
/// list only grows, so that it needs no lock, which a fork could leave held.
struct KnownHash {
  static inline std::atomic<const KnownHash *> Latest = nullptr;

  Digest Identities, Content;
  const KnownHash *Earlier;
};

} // namespace

Expected<Digest> CachePlace::hashInputs(bool MaySkip) const {
  Hasher Identities;
  Identities.number(MaySkip);
  for (const FileIdentity &Input : Inputs)
    for (uint64_t Field : Input.fields())
      Identities.number(Field);
  Digest Wanted = Identities.digest();
  const KnownHash *Known = KnownHash::Latest;
  while (Known && Known->Identities != Wanted)
    Known = Known->Earlier;
  Expected<Digest> Content = Known ? Known->Content : readAndHash(MaySkip);
  if (!Content)
    return Content;
  for (const FileIdentity &Input : Inputs)
    if (!Input.Path.empty())
      if (Error E = Input.checkUnchanged())
        return E;
  if (!Known && unsettled().count() == 0) {
    auto *New = new KnownHash{Wanted, *Content, KnownHash::Latest};
    while (!KnownHash::Latest.compare_exchange_weak(New->Earlier, New))
      ;
  }
  return Content;
}

Expected<Digest> CachePlace::readAndHash(bool MaySkip) const {
  // A piece is still in the processor's cache when it is hashed.
  constexpr uint64_t PieceSize = 256 << 10;
  AddressRanges Unread =
      MaySkip ? findUnreadSections(Inputs[0]) : AddressRanges();
  Hasher All;
  std::vector<std::pair<const FileIdentity *, uint64_t>> Pieces;
  for (const FileIdentity &Input : Inputs) {
    All.number(Input.Path.empty() ? UINT64_MAX : Input.Size);
    for (uint64_t Offset = 0; Offset < Input.Size; Offset += PieceSize)
      if (&Input != Inputs.data() ||
          !Unread.contains({Offset, Offset + PieceSize}))
        Pieces.emplace_back(&Input, Offset);
  }
  std::vector<Digest> Digests(Pieces.size());
  std::vector<std::vector<char>> Buffers(threadLimit());
  if (Error E = parallelTry(
          Pieces.size(), Buffers.size(),
          [&](size_t I, unsigned Worker) -> Error {
            auto [Input, Offset] = Pieces[I];
            std::vector<char> &Buffer = Buffers[Worker];
            Buffer.resize(std::min(PieceSize, Input->Size - Offset));
            if (Error E = Input->read(Offset, Buffer))
              return E;
            Digests[I] = hash128({Buffer.data(), Buffer.size()});
            return Error::success();
          }))
    return E;
  for (const Digest &Piece : Digests)
    All.bytes(toStringRef(Piece));
  Digest Content = All.digest();
  if (!Unread.empty())
    copy(PartialMark, Content.begin());
  return Content;
}

/// A stamp only saves time, so a failure to leave one is no error.
void CachePlace::stamp(const Digest &Content, bool Shared) const {
  if (unsettled().count() == 0 && !errorToBool(makeFolder(Folders[0], Shared)))
    Descriptor Created(Folders[0] + stampName(Content),
                       O_WRONLY | O_CREAT | O_EXCL, fileMode(Shared));
}

bool CachePlace::inputsHave(const Digest &Content) const {
  std::string Stamp = stampName(Content);
  if (markUsed(Folders[0] + Stamp) ||
      any_of(Folders, [&](const std::string &Folder) {
        return sys::fs::exists(Folder + Stamp);
      }))
    return true;
  bool IsPartial = toStringRef(Content).starts_with(PartialMark);
  if (expectedToOptional(hashInputs(IsPartial)) != Content)
    return false;
  stamp(Content, /*Shared=*/false);
  return true;
}

bool CachePlace::accept(const std::string &Folder, const Digest &Content) {
  if (!inputsHave(Content))
    return false;
  Path = pathIn(Folder);
  if (Folder == Folders[0])
    markUsed(Path);
  return true;
}

Expected<Digest> CachePlace::beginSave(StringRef What, uint64_t Size,
                                       bool Shared) const {
  for (const FileIdentity &Input : Inputs)
    if (Error E = Input.checkSettled())
      return E;
  if (Error E = checkFits(What, Size, MaxSize))
    return E;
  if (Error E = makeFolder(Folders[0], Shared))
    return E;
  return hashInputs(/*MaySkip=*/true);
}

Error CachePlace::finishSave(ArrayRef<Bytes> Pieces, const Digest &Content,
                             bool Shared) const {
  uint64_t Size = 0;
  for (Bytes Piece : Pieces)
    Size += Piece.size();
  if (Error E = checkFits("the file", Size, MaxSize))
    return E;
  std::string Stem = Folders[0] + fileName("");
  if (Error E = writeAtomically(Stem, Extension, Pieces, Shared))
    return E;
  stamp(Content, Shared);
  pruneAfterWrite(
      Folders[0], MaxSize, Stem + Extension,
      {Folders[0] + stampName(Content),
       stampOrigin(Stem, Extension, Inputs[0].Path, Variant, Shared)});
  return Error::success();
}

} // namespace fastindex
