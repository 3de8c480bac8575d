#include "fastindex/cache/CacheEntry.h"
#include "cache/CacheFile.h"
#include "cache/Hasher.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex {

Expected<CacheEntry> CacheEntry::open(const Settings &Chosen, FileIdentity Main,
                                      uint64_t Offset,
                                      const BuildOptions &Options,
                                      std::optional<Digest> Joined) {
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
  if (Joined)
    Fingerprint.bytes(toStringRef(*Joined));
  CacheEntry Entry;
  if (Error E = Entry.place(Chosen, std::move(Main), Fingerprint.Data, ".idx"))
    return E;
  Entry.RulesId = Options.Lldb.id();
  Entry.Variant = Offset << 32 ^ Entry.RulesId;
  Entry.Inputs.emplace_back();
  return Entry;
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

Expected<std::shared_ptr<const Index>>
CacheEntry::load(const SplitLocator &Locate) {
  for (const std::string &Folder : Folders) {
    std::optional<cachefile::Contents> File =
        expectedToOptional(cachefile::open(pathIn(Folder)));
    if (!File || File->Key != Key || File->RulesId != RulesId)
      continue;
    Expected<SplitFiles> Files = Locate(File->Refs);
    if (!Files)
      return Files.takeError();
    if (!errorToBool(setSplitFiles(File->Refs, *Files)) &&
        accept(Folder, File->Content))
      return File->Names;
  }
  return nullptr;
}

Error CacheEntry::save(const Index &Names, bool Shared) const {
  uint64_t Size = 0;
  for (Bytes Part : Names.parts())
    Size += Part.size();
  cachefile::Contents About{RulesId, Key, {}, Refs};
  // An index from the cache has only the blocks that were asked for. A new one
  // may still be reading its inputs, which must end before they are hashed.
  if (Error E = verifyWhole(Names))
    return E;
  if (Error E = beginSave("the index", Size, Shared).moveInto(About.Content))
    return E;
  std::string Prefix = cachefile::encodePrefix(About, Names);
  std::vector<Bytes> Pieces = {arrayRefFromStringRef(Prefix)};
  append_range(Pieces, Names.parts());
  return finishSave(Pieces, About.Content, Shared);
}

Error verifyWhole(const Index &Names) {
  return parallelTry(
      Index::NumParts, threadLimit(), [&](size_t Part, unsigned) {
        return Names.storage().verify(Part, 0, Names.parts()[Part].size());
      });
}

} // namespace fastindex
