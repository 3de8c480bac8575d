// Every search is a list of places, each with a test of the file there. The
// first file that passes is used.

#include "fastindex/dwarf/DebugSearch.h"
#include "fastindex/dwarf/AltLink.h"
#include "fastindex/dwarf/Cursor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/MachO.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <libdeflate.h>

using namespace llvm;
namespace path = llvm::sys::path;

namespace fastindex {
namespace {

struct Place {
  std::string Path;
  /// Null takes any object file.
  std::function<Error(const Binary &)> Check;
  /// Of a universal Mach-O file.
  std::optional<std::string> Arch;
};

std::optional<Binary> findFirst(ArrayRef<Place> Places, const SearchLog &Log) {
  for (const auto &[Path, Check, Arch] : Places) {
    Expected<Binary> File =
        Arch ? Binary::openSlice(Path, *Arch) : Binary::open(Path);
    Error Problem = File && Check ? Check(*File) : File.takeError();
    bool IsUsed = !Problem;
    std::string Verdict = IsUsed ? "used" : causeOf(std::move(Problem), Path);
    if (Log)
      Log(Path, Verdict);
    if (IsUsed)
      return *File;
  }
  return std::nullopt;
}

/// Such as `.build-id/ab/cdef.debug`; empty if \p Id is too short.
std::string buildIdName(Bytes Id) {
  if (Id.size() < 2)
    return "";
  return ".build-id/" + toHex(Id, /*LowerCase=*/true).insert(2, "/") + ".debug";
}

std::string realPath(StringRef Path) {
  SmallString<256> Real;
  return sys::fs::real_path(Path, Real) ? Path.str() : std::string(Real);
}

std::vector<Place> buildIdPlaces(Bytes Id, const DebugSearch &Search) {
  std::vector<Place> Places;
  if (std::string Name = buildIdName(Id); !Name.empty())
    for (const std::string &Folder : Search.DebugDirs)
      Places.push_back({(Twine(Folder) + "/" + Name).str()});
  return Places;
}

Bytes uuidOf(const Binary &File) {
  const auto *MachO = dyn_cast<object::MachOObjectFile>(&File.object());
  return MachO ? MachO->getUuid() : Bytes();
}

std::vector<Place> dsymPlaces(const Binary &Program,
                              const DebugSearch &Search) {
  auto Check = [Uuid = uuidOf(Program)](const Binary &File) {
    return uuidOf(File) == Uuid ? Error::success()
                                : createStringError("it is from another build");
  };
  std::vector<std::string> Bundles = {(Program.path() + ".dSYM").str()};
  append_range(Bundles, Search.DsymBundles);
  std::vector<Place> Places;
  for (const std::string &Each : Bundles)
    Places.push_back(
        {(Each + "/Contents/Resources/DWARF/" + path::filename(Program.path()))
             .str(),
         Check, Search.Arch});
  return Places;
}

std::vector<std::string> debugLinkFolders(StringRef Program,
                                          const DebugSearch &Search) {
  SmallString<256> Path = Program;
  if (Search.LikeLldb ? sys::fs::real_path(Program, Path)
                      : sys::fs::make_absolute(Path))
    return {};
  std::string Home = path::parent_path(Path).str();
  std::vector<std::string> Folders = {Home, Home + "/.debug"};
  if (!Search.LikeLldb)
    Folders.push_back(Search.DebugLinkRoot + Home);
  else
    for (const std::string &Folder : Search.DebugDirs)
      Folders.insert(Folders.end(), {Folder + Home, Folder});
  return Folders;
}

std::vector<Place> debugFilePlaces(const Binary &Program,
                                   const DebugSearch &Search) {
  std::vector<Place> Places =
      !Search.LikeLldb && !uuidOf(Program).empty()
          ? dsymPlaces(Program, Search)
          : buildIdPlaces(object::getBuildID(&Program.object()), Search);
  Cursor Link(Program.section(".gnu_debuglink"), 0,
              Program.object().isLittleEndian());
  StringRef Name = Link.cstring();
  Link.skip(-Link.offset() % 4);
  auto Check = [Checksum = Link.u32()](const Binary &File) {
    Bytes Content = File.content();
    return libdeflate_crc32(0, Content.data(), Content.size()) == Checksum
               ? Error::success()
               : createStringError("its checksum is not the debuglink's");
  };
  if (!Link.failed())
    for (const std::string &Folder : debugLinkFolders(Program.path(), Search))
      Places.push_back({(Folder + "/" + Name).str(), Check});
  return Places;
}

/// The places of gdb, and then those of a package that was unpacked elsewhere.
class SharedFilePaths {
public:
  SharedFilePaths(const AltLink &Link, StringRef DebugPath,
                  const DebugSearch &Search)
      : Link(Link) {
    std::string Real = realPath(DebugPath);
    SmallString<256> Absolute(DebugPath);
    (void)sys::fs::make_absolute(Absolute);
    path::remove_dots(Absolute);
    if (path::is_absolute(Link.Path))
      add(Link.Path);
    else
      for (StringRef From : {StringRef(Real), StringRef(Absolute)})
        add(path::parent_path(From), Link.Path);
    for (const std::string &Root : Search.Sysroots) {
      addRoot(Root);
      addDebugDir(Root + SystemDebugDir);
    }
    for (const std::string &Folder : Search.DebugDirs) {
      addDebugDir(Folder);
      addRoot(Folder);
      addByName(Folder);
    }
    for (const std::string &File : {Real, realPath(Search.ProgramPath)})
      for (StringRef Folder = path::parent_path(File); Folder.size() > 1;
           Folder = path::parent_path(Folder)) {
        addRoot(Folder);
        addDebugDir(Folder);
        addDebugDir((Folder + SystemDebugDir).str());
      }
    for (const Place &Each : buildIdPlaces(Link.Id, Search))
      add(Each.Path);
    addByName(path::parent_path(Real));
  }

  std::vector<std::string> All;

private:
  void add(StringRef Folder, StringRef Rest = "") {
    SmallString<256> Path(Folder);
    if (!Rest.empty())
      path::append(Path, Rest);
    if (!is_contained(All, Path))
      All.emplace_back(Path);
  }
  /// Without an id, a namesake could not be told from the right file.
  void addByName(StringRef Folder) {
    if (!Link.Id.empty())
      add(Folder, path::filename(Link.Path));
  }
  /// Only if \p Folder has the first folder of \p Rest, to keep the list short.
  void addBelow(StringRef Folder, StringRef Rest) {
    if (!Rest.empty() &&
        sys::fs::is_directory(Folder + "/" + Rest.split('/').first))
      add(Folder, Rest);
  }
  void addRoot(StringRef Root) {
    if (path::is_absolute(Link.Path))
      addBelow(Root, StringRef(Link.Path).ltrim('/'));
  }
  void addDebugDir(StringRef Folder) {
    addBelow(Folder, buildIdName(Link.Id));
    addBelow(Folder, StringRef(Link.Path).substr(Link.Path.find(".dwz/")));
  }

  const AltLink &Link;
};

} // namespace

DebugSearch DebugSearch::inLldb(std::vector<std::string> SearchPaths) {
  SearchPaths.emplace_back(SystemDebugDir);
  return {.LikeLldb = true, .DebugDirs = std::move(SearchPaths)};
}

std::vector<std::string>
DebugSearch::debugFilePaths(const Binary &Program) const {
  std::vector<std::string> Paths;
  for (Place &Each : debugFilePlaces(Program, *this))
    Paths.push_back(std::move(Each.Path));
  return Paths;
}

std::optional<Binary> DebugSearch::findDebugFile(const Binary &Program) const {
  return findFirst(debugFilePlaces(Program, *this), Log);
}

std::optional<Binary> DebugSearch::findByBuildId(Bytes Id) const {
  return findFirst(buildIdPlaces(Id, *this), Log);
}

Expected<Binary> DebugSearch::findSharedFile(const Binary &Debug) const {
  AltLink Link = AltLink::of(Debug);
  if (Link.Path.empty())
    return createStringError(
        Debug.path() + ": it does not say which shared debug file it needs");
  std::vector<std::string> Tried;
  SearchLog Note = [&](StringRef Path, StringRef Verdict) {
    if (Log)
      Log(Path, Verdict);
    Tried.push_back(sys::fs::exists(Path) ? (Path + " (" + Verdict + ")").str()
                                          : Path.str());
  };
  auto Try = [&](const std::string &Path) {
    return findFirst(
        Place{Path, [&](const Binary &File) { return Link.check(File); }},
        Note);
  };
  for (const std::string &Path : SharedFilePaths(Link, Debug.path(), *this).All)
    if (std::optional<Binary> Found = Try(Path))
      return *Found;
  if (std::string Path = Fetch && !Link.Id.empty() ? Fetch(Link.Id) : "";
      !Path.empty())
    if (std::optional<Binary> Found = Try(Path))
      return *Found;
  return createStringError(
      Debug.path() + ": the shared debug file '" + Link.Path +
      "' is missing or from another build; tried " + join(Tried, ", "));
}

} // namespace fastindex
