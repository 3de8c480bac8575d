// How an index is found, and known to be fresh.
//
// A file is named by a fingerprint: the size and a few samples of the main
// file. That is cheap, follows a copy, and tells a certain miss at once. It
// proves nothing, though. The proof is a hash of all the inputs, kept in the
// header. Hashing takes a while, so whoever has done it leaves a stamp: an
// empty file whose name joins the inputs' identities to their hash.

#include "fastindex/cache/CacheEntry.h"
#include "cache/CacheFile.h"
#include "cache/CacheStore.h"
#include "cache/Descriptor.h"
#include "fastindex/cache/CacheFolder.h"
#include "fastindex/support/Text.h"
#include "fastindex/support/WorkerPool.h"
#include "support/Hash.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace fastindex::cachestore;

namespace fastindex {
namespace {

/// Collects numbers and bytes, to hash them alike on every machine.
class Hasher {
public:
  void number(uint64_t Value) {
    raw_string_ostream Out(Data);
    support::endian::write(Out, Value, endianness::little);
  }
  void bytes(StringRef More) { Data += More; }
  Digest digest() const { return hash128(Data); }

private:
  std::string Data;
};

} // namespace

Expected<CacheEntry> CacheEntry::open(const Settings &Chosen, FileIdentity Main,
                                      uint64_t Offset,
                                      const BuildOptions &Options) {
  if (Chosen.CacheDirs.empty())
    return createStringError(NoFolder);
  Hasher Fingerprint;
  for (uint64_t Value : {uint64_t(Options.Lldb.id()),
                         uint64_t(Options.HashMask), Main.Size, Offset})
    Fingerprint.number(Value);
  for (const std::vector<uint64_t> *Skipped :
       {&Options.SkipUnits, &Options.SkipSignatures}) {
    Fingerprint.number(Skipped->size());
    for (uint64_t Value : *Skipped)
      Fingerprint.number(Value);
  }
  constexpr uint64_t Samples = 8;
  std::vector<char> Sample(std::min<uint64_t>(Main.Size, 4096));
  for (uint64_t I = 0; I < Samples; ++I) {
    if (Error E =
            Main.read((Main.Size - Sample.size()) * I / (Samples - 1), Sample))
      return E;
    Fingerprint.bytes({Sample.data(), Sample.size()});
  }

  CacheEntry Entry;
  Entry.Folders = Chosen.CacheDirs;
  Entry.MaxSize = Chosen.CacheMaxSize;
  Entry.RulesId = Options.Lldb.id();
  Entry.Key = Fingerprint.digest();
  Entry.Path = Entry.Folders[0] + Entry.fileName(".idx");
  Entry.Inputs = {std::move(Main), {}};
  return Entry;
}

std::string CacheEntry::fileName(StringRef Suffix) const {
  return ("/fastindex-v" + Twine(cachefile::FormatVersion) + "-" +
          toHex(Key, /*LowerCase=*/true) + Suffix)
      .str();
}

std::string CacheEntry::stampName(const Digest &Content) const {
  Hasher Stamp;
  Stamp.bytes(toStringRef(Content));
  for (const FileIdentity &Input : Inputs)
    for (uint64_t Field : Input.fields())
      Stamp.number(Field);
  return fileName("-" + toHex(Stamp.digest(), /*LowerCase=*/true) + ".stamp");
}

Error CacheEntry::setSplitFiles(ArrayRef<SplitRef> NewRefs,
                                const SplitFiles &Files) {
  // A file cannot tell such a name from a missing one, which has no rows.
  if (!Files.PackagePath.empty() &&
      any_of(NewRefs, [](const SplitRef &Ref) { return Ref.Name.empty(); }))
    return createStringError("a skeleton unit does not name its split file");
  Refs = NewRefs;
  Inputs.resize(1);
  Inputs.resize(2 + Files.DwoPaths.size());
  return parallelTry(Inputs.size() - 1, Inputs.size() < 256 ? 1 : threadLimit(),
                     [&](size_t I, unsigned) -> Error {
                       const std::string &File =
                           I ? Files.DwoPaths[I - 1] : Files.PackagePath;
                       if (File.empty())
                         return Error::success();
                       return FileIdentity::of(File).moveInto(Inputs[I + 1]);
                     });
}

uint64_t CacheEntry::splitBytes() const {
  uint64_t Size = 0;
  for (const FileIdentity &Input : drop_begin(Inputs))
    Size += Input.Size;
  return Size;
}

std::chrono::nanoseconds CacheEntry::unsettled() const {
  std::chrono::nanoseconds Longest(0);
  for (const FileIdentity &Input : Inputs)
    Longest = std::max(Longest, Input.Unsettled);
  return Longest;
}

Expected<Digest> CacheEntry::hashInputs() const {
  // A piece is still in the processor's cache when it is hashed.
  constexpr uint64_t PieceSize = 256 << 10;
  Hasher All;
  std::vector<std::pair<const FileIdentity *, uint64_t>> Pieces;
  for (const FileIdentity &Input : Inputs) {
    All.number(Input.Path.empty() ? UINT64_MAX : Input.Size);
    for (uint64_t Offset = 0; Offset < Input.Size; Offset += PieceSize)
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
  for (const FileIdentity &Input : Inputs)
    if (!Input.Path.empty())
      if (Error E = Input.checkUnchanged())
        return E;
  return All.digest();
}

/// A stamp only saves time, so a failure to leave one is no error.
void CacheEntry::stamp(const Digest &Content, bool Shared) const {
  if (unsettled().count() == 0 && !errorToBool(makeFolder(Folders[0], Shared)))
    Descriptor Created(Folders[0] + stampName(Content),
                       O_WRONLY | O_CREAT | O_EXCL, fileMode(Shared));
}

bool CacheEntry::inputsHave(const Digest &Content) const {
  std::string Stamp = stampName(Content);
  if (markUsed(Folders[0] + Stamp) ||
      any_of(Folders, [&](const std::string &Folder) {
        return sys::fs::exists(Folder + Stamp);
      }))
    return true;
  if (expectedToOptional(hashInputs()) != Content)
    return false;
  stamp(Content, /*Shared=*/false);
  return true;
}

Expected<std::shared_ptr<const Index>>
CacheEntry::load(const SplitLocator &Locate) {
  for (const std::string &Folder : Folders) {
    std::string Candidate = Folder + fileName(".idx");
    std::optional<cachefile::Contents> File =
        expectedToOptional(cachefile::open(Candidate));
    if (!File || File->Key != Key || File->RulesId != RulesId)
      continue;
    Expected<SplitFiles> Files = Locate(File->Refs);
    if (!Files)
      return Files.takeError();
    if (errorToBool(setSplitFiles(File->Refs, *Files)) ||
        !inputsHave(File->Content))
      continue;
    if (Folder == Folders[0])
      markUsed(Candidate);
    Path = Candidate;
    return File->Names;
  }
  return nullptr;
}

Error CacheEntry::save(const Index &Names, bool Shared) const {
  for (const FileIdentity &Input : Inputs)
    if (!Input.settled())
      return createStringError(Input.Path +
                               ": changed too recently to be trusted");
  uint64_t Size = 0;
  for (Bytes Part : Names.parts())
    Size += Part.size();
  if (Size > MaxSize)
    return createStringError("the index takes " + formatSize(Size) +
                             ", more than cache-max-size");
  // An index from the cache has only the blocks that were asked for.
  if (Error E = verifyWhole(Names))
    return E;
  if (Error E = makeFolder(Folders[0], Shared))
    return E;

  cachefile::Contents About{RulesId, Key, {}, Refs};
  if (Error E = hashInputs().moveInto(About.Content))
    return E;
  std::string Prefix = cachefile::encodePrefix(About, Names);
  std::vector<Bytes> Pieces = {arrayRefFromStringRef(Prefix)};
  append_range(Pieces, Names.parts());
  if (Error E =
          writeAtomically(Folders[0] + fileName(""), ".idx", Pieces, Shared))
    return E;
  stamp(About.Content, Shared);
  // The index is saved, whether or not older ones can be deleted.
  consumeError(pruneCache(Folders[0], MaxSize).takeError());
  return Error::success();
}

Error verifyWhole(const Index &Names) {
  return parallelTry(
      Index::NumParts, threadLimit(), [&](size_t Part, unsigned) {
        return Names.storage().verify(Part, 0, Names.parts()[Part].size());
      });
}

} // namespace fastindex
