#include "cache/Listing.h"
#include "cache/Descriptor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <sys/file.h>

using namespace llvm;
using namespace std::chrono;

namespace fastindex {

/// Takes a dash and 128 bits from the front of \p Name.
static StringRef consumeHash(StringRef &Name) {
  constexpr size_t Digits = 32;
  StringRef Hash = Name.substr(1, Digits);
  if (!Name.starts_with('-') || Hash.size() != Digits ||
      Hash.find_first_not_of("0123456789abcdef") != StringRef::npos)
    return "";
  Name = Name.drop_front(1 + Digits);
  return Hash;
}

std::optional<OwnFile> OwnFile::at(StringRef Path) {
  StringRef Name = sys::path::filename(Path), Rest = Name;
  unsigned Version;
  if (!Rest.consume_front("fastindex-v") || Rest.consumeInteger(10, Version) ||
      consumeHash(Rest).empty())
    return std::nullopt;
  StringRef Stem = Name.drop_back(Rest.size()), Tag = consumeHash(Rest);
  bool IsOurs =
      Tag.empty()
          ? is_contained({".idx", ".sym", ".adr", ".map", ".lin", ".sec"}, Rest)
          : is_contained({".stamp", ".origin", ".tmp"}, Rest);
  // Another debugger may have just deleted it.
  sys::fs::file_status Status;
  if (!IsOurs || sys::fs::status(Path, Status, /*follow=*/false) ||
      !sys::fs::is_regular_file(Status))
    return std::nullopt;
  return OwnFile{Path.str(), Stem.str(), Tag.str(), Status.getSize(),
                 Status.getLastModificationTime()};
}

Expected<std::vector<OwnFile>> OwnFile::allIn(StringRef Folder, bool *Foreign) {
  std::vector<OwnFile> Files;
  std::error_code Problem;
  for (sys::fs::directory_iterator
           Entry(Folder, Problem, /*follow_symlinks=*/false),
       End;
       !Problem && Entry != End; Entry.increment(Problem))
    if (std::optional<OwnFile> File =
            at((Folder + "/" + sys::path::filename(Entry->path())).str()))
      Files.push_back(std::move(*File));
    else if (Foreign)
      *Foreign = true;
  if (Problem && Problem != std::errc::no_such_file_or_directory)
    return pathError(Folder, Problem);
  return Files;
}

void OwnFile::addTo(CacheUsage &Usage) const {
  Usage.Indexes += is(".idx");
  Usage.SymbolTables += is(".sym");
  Usage.AddressMaps += is(".adr");
  Usage.LineIndexes += is(".lin");
  Usage.CodeMaps += is(".map");
  Usage.Sections += is(".sec");
  Usage.Size += Size;
}

/// A writer locks its file before it writes the first byte.
static bool isAbandoned(const OwnFile &Temp) {
  if (Temp.Size == 0 && system_clock::now() - Temp.Used < minutes(1))
    return false;
  Descriptor File(Temp.Path, O_RDONLY);
  return File && ::flock(File.get(), LOCK_SH | LOCK_NB) == 0;
}

Listing::Listing(std::vector<OwnFile> Files, sys::TimePoint<> Now) {
  // The clocks of the machines that share a folder differ a little.
  Now += minutes(1);
  for (OwnFile &File : Files)
    if (File.Used > Now)
      File.Used = {};
  // A stamp follows the file that was written with it.
  sort(Files, [](const OwnFile &A, const OwnFile &B) {
    return std::tie(A.Used, A.Tag, A.Path) < std::tie(B.Used, B.Tag, B.Path);
  });
  for (OwnFile &File : Files)
    // A stamp may serve a file in a shared folder, so it can outlive ours.
    if (File.is(".tmp") || (File.isStamp() && File.Used < Now - days(30)))
      Litter.push_back(std::move(File));
    else
      add(std::move(File));
}

void Listing::add(OwnFile File) {
  if (File.isStamp()) {
    if (File.is(".origin"))
      supersede(File);
    Stamps[File.Stem].push_back(std::move(File));
    return;
  }
  if (ByPath.contains(File.Path))
    take(File.Path);
  Size += File.Size;
  Paths[File.Stem] = File.Path;
  auto At = Current.insert(Current.end(), std::move(File));
  ByPath[At->Path] = {&Current, At};
}

/// A file that is used after its successor was written is added later, and so
/// is current again.
void Listing::supersede(const OwnFile &Origin) {
  std::string Before = std::exchange(Latest[Origin.Tag], Origin.Stem);
  auto Old = ByPath.find(Paths.lookup(Before));
  if (Before == Origin.Stem || Old == ByPath.end())
    return;
  auto &[In, At] = Old->second;
  Superseded.splice(Superseded.end(), *std::exchange(In, &Superseded), At);
}

OwnFile Listing::take(StringRef Path) {
  auto Known = ByPath.find(Path);
  auto [In, At] = Known->second;
  ByPath.erase(Known);
  OwnFile File = std::move(*At);
  In->erase(At);
  Size -= File.Size;
  return File;
}

Expected<CacheUsage> Listing::prune(uint64_t MaxSize, StringRef Keep) {
  CacheUsage Deleted;
  Error Problems = Error::success();
  auto Delete = [&](const OwnFile &File) {
    if (std::error_code Problem = sys::fs::remove(File.Path))
      Problems = joinErrors(std::move(Problems), pathError(File.Path, Problem));
    else
      File.addTo(Deleted);
  };
  auto DeleteStamps = [&](std::vector<OwnFile> &Spent) {
    for_each(std::exchange(Spent, {}), Delete);
  };
  while (ByPath.size() > ByPath.count(Keep) && (Size > MaxSize || !MaxSize)) {
    OwnFile Next =
        take((Superseded.empty() ? Current : Superseded).front().Path);
    std::optional<OwnFile> Now = OwnFile::at(Next.Path);
    if (!Now)
      continue;
    // It may have been used since it was listed.
    if (Next.Path == Keep ||
        (MaxSize && Next.Used != sys::TimePoint<>() && Now->Used > Next.Used)) {
      add(std::move(*Now));
      continue;
    }
    Delete(*Now);
    DeleteStamps(Stamps[Next.Stem]);
  }
  if (!MaxSize)
    for (auto &Each : Stamps)
      DeleteStamps(Each.second);
  for (const OwnFile &File : std::exchange(Litter, {}))
    if (!File.is(".tmp") || isAbandoned(File))
      Delete(File);
  if (Problems)
    return Problems;
  return Deleted;
}

} // namespace fastindex
