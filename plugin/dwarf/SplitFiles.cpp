#include "fastindex/dwarf/SplitFiles.h"
#include "fastindex/dwarf/Binary.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace fastindex {

/// The joined path, if a file is there. Like LLDB, folds `..` as text.
static std::optional<std::string> tryPath(const Twine &A, const Twine &B = "",
                                          const Twine &C = "") {
  SmallString<256> Joined, Path;
  path::append(Joined, A, B, C);
  sys::fs::expand_tilde(Joined, Path);
  path::remove_dots(Path, /*remove_dot_dot=*/true);
  if (!sys::fs::exists(Path) || sys::fs::make_absolute(Path))
    return std::nullopt;
  return std::string(Path);
}

static std::optional<std::string> findDwo(const SplitSearch &Search,
                                          const SplitRef &Ref) {
  if (Ref.Name.empty())
    return std::nullopt;
  StringRef Home = path::parent_path(Search.DebugPath);
  StringRef FileName = path::filename(Ref.Name);
  if (auto Found = tryPath(Ref.Name))
    return Found;

  if (Ref.CompDir &&
      (path::is_absolute(*Ref.CompDir) || Ref.CompDir->starts_with('~'))) {
    if (auto Found = tryPath(*Ref.CompDir, Ref.Name))
      return Found;
  } else if (Ref.CompDir) {
    if (auto Found = tryPath(Home, *Ref.CompDir, Ref.Name))
      return Found;
    if (!Search.SearchPaths)
      return std::nullopt;
    for (const std::string &Dir : *Search.SearchPaths)
      if (auto Found = tryPath(Dir, *Ref.CompDir, Ref.Name))
        return Found;
  }

  // The build folder has moved.
  if (path::is_relative(Ref.Name))
    if (auto Found = tryPath(Home, Ref.Name))
      return Found;
  if (auto Found = tryPath(Home, FileName))
    return Found;
  if (Search.SearchPaths)
    for (const std::string &Dir : *Search.SearchPaths)
      for (StringRef Name : {StringRef(Ref.Name), FileName})
        if (auto Found = tryPath(Dir, Name))
          return Found;
  return std::nullopt;
}

std::vector<std::string> SplitSearch::findDwos(ArrayRef<SplitRef> Refs) const {
  std::vector<std::string> Paths(Refs.size());
  parallelFor(Refs.size(), Refs.size() < 64 ? 1 : threadLimit(),
              [&](size_t I, unsigned) {
                Paths[I] = findDwo(*this, Refs[I]).value_or("");
              });
  return Paths;
}

std::string SplitSearch::findPackage() const {
  SmallString<256> Other(DebugPath), Home;
  if (ModulePath == DebugPath)
    path::replace_extension(Other, "");
  if (!sys::fs::real_path(DebugPath, Home))
    path::remove_filename(Home);
  std::vector<std::string> Dirs =
      SearchPaths.value_or(std::vector<std::string>());
  Dirs.emplace_back(Home);
  for (StringRef Stem : {StringRef(ModulePath), Other.str()}) {
    if (auto Found = tryPath(Stem + ".dwp"))
      return *Found;
    std::string Name = (path::filename(Stem) + ".dwp").str();
    for (const std::string &Dir : Dirs)
      for (StringRef Under : {StringRef(), StringRef(".debug"), Home.str()})
        if (auto Found = tryPath(Dir, Under, Name))
          return *Found;
  }
  return "";
}

static Expected<Sections> loadSplit(StringRef Path, Binary::Access How) {
  Expected<Binary> File = Binary::open(Path, How);
  if (!File)
    return File.takeError();
  return File->load(DieSections, /*Split=*/true);
}

SplitFiles SplitSearch::locate(ArrayRef<SplitRef> Refs) const {
  SplitFiles Files;
  Files.PackagePath = findPackage();
  if (Files.PackagePath.empty())
    Files.DwoPaths = findDwos(Refs);
  else
    Files.LoadPackage = [Path = Files.PackagePath] {
      return loadSplit(Path, Binary::Access::Map);
    };
  return Files;
}

Expected<std::unique_ptr<UnitTable>> openDwo(StringRef Path) {
  Expected<Sections> Data = loadSplit(Path, Binary::Access::Copy);
  if (Data)
    return UnitTable::create(std::move(*Data));
  // To LLDB, what is no object file at all is a file without the unit.
  // A pipe or a device is never read: that might not end.
  if (file_magic Kind;
      sys::fs::is_regular_file(Path) &&
      (identify_magic(Path, Kind) || Kind != file_magic::unknown))
    return Data.takeError();
  consumeError(Data.takeError());
  return UnitTable::create({Path.str()});
}

Expected<std::optional<uint64_t>> readDwoId(const UnitTable &Dwo) {
  const Unit *Only = nullptr;
  for (const Unit &U : Dwo.units())
    if (!U.isTypeUnit() && std::exchange(Only, &U))
      return std::nullopt;
  if (!Only)
    return std::nullopt;
  if (Only->Signature)
    return Only->Signature;
  AbbrevTable Abbrevs;
  if (Error E = Abbrevs.parse(Dwo.sections(), Only->AbbrevOffset, Only->Params))
    return E;
  Expected<UnitReader> Reader = UnitReader::create(Dwo, *Only, Abbrevs);
  if (!Reader)
    return Reader.takeError();
  return Reader->dwoId();
}

} // namespace fastindex
