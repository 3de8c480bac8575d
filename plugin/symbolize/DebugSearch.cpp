// Finds a program's debug files where llvm-symbolizer does, which is not quite
// where LLDB does.

#include "fastindex/dwarf/AltLink.h"
#include "symbolize/OnDemand.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/MachO.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace fastindex {

static Bytes uuidOf(const Binary &File) {
  const auto *MachO = dyn_cast<object::MachOObjectFile>(&File.object());
  return MachO ? MachO->getUuid() : Bytes();
}

static std::vector<std::string> dsymPaths(const Binary &Program,
                                          const DebugSearch &Search) {
  std::vector<std::string> Paths = {(Program.path() + ".dSYM").str()};
  append_range(Paths, Search.DsymBundles);
  for (std::string &Each : Paths)
    Each +=
        ("/Contents/Resources/DWARF/" + path::filename(Program.path())).str();
  return Paths;
}

static std::optional<Binary> findDsym(const Binary &Program,
                                      const DebugSearch &Search) {
  for (const std::string &Path : dsymPaths(Program, Search)) {
    Expected<Binary> File = Binary::openSlice(Path, Search.Arch);
    if (File && uuidOf(*File) != uuidOf(Program))
      File = createStringError("it is from another build");
    std::string Verdict = File ? "used" : causeOf(File.takeError(), Path);
    if (Search.Log)
      Search.Log(Path, Verdict);
    if (File)
      return *File;
  }
  return std::nullopt;
}

static std::vector<std::string> linkFolders(const Binary &Program,
                                            const DebugSearch &Search) {
  SmallString<256> Path = Program.path();
  if (sys::fs::make_absolute(Path))
    return {};
  std::string Home = path::parent_path(Path).str();
  return {Home, Home + "/.debug", Search.DebugLinkRoot + Home};
}

std::optional<Binary> DebugInfo::fetchDebugFile() const {
  return ensure(Fetched, [&]() -> std::optional<Binary> {
    Bytes Id = object::getBuildID(&Program.object());
    if (!Search.Fetch || Id.empty() || Program.has(SectionKind::Info))
      return std::nullopt;
    return expectedToOptional(Binary::open(Search.Fetch(Id)));
  });
}

const Binary &DebugInfo::debugFile() const {
  return ensure(Found, [&] {
    std::optional<Binary> File =
        uuidOf(Program).empty()
            ? Binary::findByBuildId(object::getBuildID(&Program.object()),
                                    Search.BuildIdDirs, Search.Log)
            : findDsym(Program, Search);
    if (!File)
      File = Program.followDebugLink(linkFolders(Program, Search), Search.Log);
    if (!File)
      File = fetchDebugFile();
    if (!File && Search.Log)
      Search.Log(Program.path(),
                 Program.has(SectionKind::Info) ? "used" : "it has no DWARF");
    return File.value_or(Program);
  });
}

Expected<Binary> DebugInfo::findSharedFile(const Binary &Debug) const {
  return searchAltFile(
      Debug,
      {Search.BuildIdDirs, Program.path().str(), {}, Search.Log, Search.Fetch});
}

std::vector<std::string> DebugInfo::inputPaths() const {
  std::vector<std::string> Files = {Program.path().str()};
  if (!uuidOf(Program).empty())
    append_range(Files, dsymPaths(Program, Search));
  for (const std::string &Folder : Search.BuildIdDirs)
    Files.push_back(Folder + "/" +
                    buildIdName(object::getBuildID(&Program.object())));
  // All that have its name: to pick one would take a checksum.
  StringRef Link =
      toStringRef(Program.section(".gnu_debuglink")).split('\0').first;
  for (const std::string &Folder : linkFolders(Program, Search))
    Files.push_back((Folder + "/" + Link).str());
  erase_if(Files, [](const std::string &Each) {
    return !sys::fs::is_regular_file(Each);
  });
  if (std::optional<Binary> Copy =
          Files.size() == 1 ? fetchDebugFile() : std::nullopt)
    Files.push_back(Copy->path().str());

  std::vector<std::string> All = Files;
  for (const std::string &Each : Files) {
    All.push_back(Search.Package.empty() ? Each + ".dwp" : Search.Package);
    std::optional<Binary> File = Each == Program.path()
                                     ? Program
                                     : expectedToOptional(Binary::open(Each));
    if (File && namesAltFile(*File))
      if (std::optional<Binary> Shared =
              expectedToOptional(findSharedFile(*File)))
        All.push_back(Shared->path().str());
  }
  return All;
}

} // namespace fastindex
