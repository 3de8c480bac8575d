#include "fastindex/dwarf/AltLink.h"
#include "fastindex/dwarf/Cursor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace fastindex {
namespace {

struct AltLink {
  StringRef Path;
  Bytes Id;
};

/// Both sides of a DWARF 5 link have this section, with the same id.
AltLink readSup(const Binary &File) {
  Cursor In(File.section(".debug_sup"), 3, true);
  return {In.cstring(), In.bytes(In.uleb())};
}

AltLink readLink(const Binary &File) {
  Bytes Section = File.section(".gnu_debugaltlink");
  Cursor In(Section, 0, true);
  StringRef Path = In.cstring();
  return In.failed() ? readSup(File)
                     : AltLink{Path, Section.drop_front(In.offset())};
}

std::string realPath(StringRef Path) {
  SmallString<256> Real;
  return sys::fs::real_path(Path, Real) ? Path.str() : std::string(Real);
}

/// The places of gdb, and then those of a package that was unpacked elsewhere.
class Places {
public:
  Places(const AltLink &Link, StringRef DebugPath, const AltSearch &Search)
      : Link(Link) {
    std::string Real = realPath(DebugPath);
    SmallString<256> Absolute(DebugPath);
    (void)sys::fs::make_absolute(Absolute);
    sys::path::remove_dots(Absolute);
    if (sys::path::is_absolute(Link.Path))
      add(Link.Path);
    else
      for (StringRef From : {StringRef(Real), StringRef(Absolute)})
        add(sys::path::parent_path(From), Link.Path);
    for (const std::string &Root : Search.Sysroots) {
      addRoot(Root);
      addDebugDir(Root + "/usr/lib/debug");
    }
    for (const std::string &Folder : Search.DebugDirs) {
      addDebugDir(Folder);
      addRoot(Folder);
      add(Folder, sys::path::filename(Link.Path));
    }
    for (const std::string &File : {Real, realPath(Search.ProgramPath)})
      for (StringRef Folder = sys::path::parent_path(File); Folder.size() > 1;
           Folder = sys::path::parent_path(Folder)) {
        addRoot(Folder);
        addDebugDir(Folder);
        addDebugDir((Folder + "/usr/lib/debug").str());
      }
    for (const std::string &Folder : Search.DebugDirs)
      add(Folder, buildIdName(Link.Id));
    add(sys::path::parent_path(Real), sys::path::filename(Link.Path));
  }

  std::vector<std::string> All;

private:
  void add(StringRef Folder, StringRef Rest = "") {
    SmallString<256> Path(Folder);
    if (!Rest.empty())
      sys::path::append(Path, Rest);
    if (!is_contained(All, Path))
      All.emplace_back(Path);
  }
  /// Only if \p Folder has the first folder of \p Rest, to keep the list short.
  void addBelow(StringRef Folder, StringRef Rest) {
    if (!Rest.empty() &&
        sys::fs::is_directory(Folder + "/" + Rest.split('/').first))
      add(Folder, Rest);
  }
  void addRoot(StringRef Root) {
    if (sys::path::is_absolute(Link.Path))
      addBelow(Root, Link.Path.ltrim('/'));
  }
  void addDebugDir(StringRef Folder) {
    addBelow(Folder, buildIdName(Link.Id));
    addBelow(Folder, Link.Path.substr(Link.Path.find(".dwz/")));
  }

  const AltLink &Link;
};

Expected<Binary> openIfRight(StringRef Path, Bytes Id) {
  Expected<Binary> File = Binary::open(Path);
  if (File && object::getBuildID(&File->object()) != Id &&
      readSup(*File).Id != Id)
    return createStringError(Path + ": it is from another build");
  return File;
}

} // namespace

bool namesAltFile(const Binary &Debug) { return !readLink(Debug).Path.empty(); }

Expected<Binary> searchAltFile(const Binary &Debug, const AltSearch &Search) {
  AltLink Link = readLink(Debug);
  if (Link.Path.empty() || Link.Id.empty())
    return createStringError(
        Debug.path() + ": it does not say which shared debug file it needs");
  std::vector<std::string> Tried;
  auto Try = [&](StringRef Path) -> std::optional<Binary> {
    Expected<Binary> File = openIfRight(Path, Link.Id);
    std::string Verdict = File ? "used" : causeOf(File.takeError(), Path);
    if (Search.Log)
      Search.Log(Path, Verdict);
    Tried.push_back(sys::fs::exists(Path) ? (Path + " (" + Verdict + ")").str()
                                          : Path.str());
    return File ? std::optional(*File) : std::nullopt;
  };
  for (const std::string &Path : Places(Link, Debug.path(), Search).All)
    if (std::optional<Binary> Found = Try(Path))
      return *Found;
  if (std::string Path = Search.Fetch ? Search.Fetch(Link.Id) : "";
      !Path.empty())
    if (std::optional<Binary> Found = Try(Path))
      return *Found;
  return createStringError(
      Debug.path() + ": the shared debug file '" + Link.Path +
      "' is missing or from another build; tried " + join(Tried, ", "));
}

} // namespace fastindex
