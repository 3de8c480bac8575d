#include "fastindex/cache/CodeMapEntry.h"
#include "cache/Hasher.h"
#include "cache/PiecemealFile.h"
#include "fastindex/dwarf/Cursor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace fastindex {
namespace {

constexpr PiecemealFile::Magic Magic = {'F', 'A', 'S', 'T', 'M', 'A', 'P', 0};

FileIdentity identityOrNone(StringRef Path) {
  return expectedToOptional(FileIdentity::of(Path)).value_or(FileIdentity());
}

} // namespace

Sighting::Sighting(StringRef Path, Outcome Was)
    : Path(Path), Was(Was), File(identityOrNone(Path)) {}

Expected<CodeMapEntry> CodeMapEntry::open(const Settings &Chosen,
                                          ArrayRef<std::string> Paths,
                                          uint32_t Revision) {
  if (Paths.empty())
    return createStringError("the program is in no file");
  Expected<FileIdentity> Program = FileIdentity::of(Paths.front());
  if (!Program)
    return Program.takeError();
  CodeMapEntry Entry;
  Hasher Recipe{"code map"};
  for (uint64_t Value :
       {uint64_t(Revision), Program->Size, uint64_t(Paths.size())})
    Recipe.number(Value);
  if (Error E = Entry.place(Chosen, std::move(*Program), Recipe.Data, ".map"))
    return E;
  append_range(Entry.Inputs, map_range(Paths.drop_front(), identityOrNone));
  Entry.EarlyPaths = Paths;
  return Entry;
}

std::unique_ptr<ByteSource> CodeMapEntry::load() {
  for (const std::string &Folder : Folders) {
    auto File = PiecemealFile::open(pathIn(Folder), Magic, Key);
    if (!File)
      continue;
    Inputs.resize(EarlyPaths.size());
    for (Cursor Late(File->Manifest, 0, /*LittleEndian=*/true); !Late.atEnd();)
      Inputs.push_back(identityOrNone(Late.cstring()));
    if (accept(Folder, File->Content))
      return File;
  }
  return nullptr;
}

Error CodeMapEntry::takeInputs(ArrayRef<std::string> Late,
                               ArrayRef<Sighting> Seen) {
  auto Changed = [](StringRef Path) {
    return createStringError(Path + ": changed while it was read");
  };
  Inputs.resize(EarlyPaths.size());
  StringMap<FileIdentity> Known;
  for (auto [Path, Input] : zip(EarlyPaths, Inputs))
    Known.try_emplace(Path, Input);
  StringSet<> IsLate(from_range, Late);
  for (const Sighting &Each : Seen) {
    if (IsLate.contains(Each.Path))
      Known.try_emplace(Each.Path, Each.File);
    auto Input = Known.find(Each.Path);
    bool IsInKey = Input != Known.end() && !Input->second.Path.empty();
    if (!IsInKey && Each.Was == Sighting::Outcome::Used)
      return createStringError(Each.Path + ": turned up only during the work");
    if (IsInKey && (Each.Was == Sighting::Outcome::Missing ||
                    Input->second.fields() != Each.File.fields()))
      return Changed(Each.Path);
  }
  for (const std::string &Path : Late)
    Inputs.push_back(Known[Path]);
  // The others are checked when they have been hashed.
  for (const auto &[Path, Input] : Known)
    if (Input.Path.empty() && !identityOrNone(Path).Path.empty())
      return Changed(Path);
  return Error::success();
}

Error CodeMapEntry::save(Bytes Map, ArrayRef<std::string> Late,
                         ArrayRef<Sighting> Seen, bool Shared) {
  if (Error E = takeInputs(Late, Seen))
    return E;
  Expected<Digest> Content = beginSave("the code map", Map.size(), Shared);
  if (!Content)
    return Content.takeError();
  std::string Manifest;
  for (const std::string &Path : Late)
    Manifest.append(Path).push_back(0);
  std::string Prefix =
      PiecemealFile::encodePrefix(Magic, Key, *Content, Manifest, Map);
  return finishSave({arrayRefFromStringRef(Prefix), Map}, *Content, Shared);
}

} // namespace fastindex
