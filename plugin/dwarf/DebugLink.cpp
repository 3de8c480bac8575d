// Finds a binary's separate debug file.

#include "fastindex/dwarf/Binary.h"
#include "fastindex/dwarf/Cursor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <libdeflate.h>

using namespace llvm;

namespace fastindex {

std::string buildIdName(Bytes Id) {
  if (Id.size() < 2)
    return "";
  return ".build-id/" + toHex(Id, /*LowerCase=*/true).insert(2, "/") + ".debug";
}

std::string causeOf(Error Problem, StringRef Path) {
  std::string Message = toString(std::move(Problem));
  StringRef Cause = Message;
  Cause.consume_front((Path + ": ").str());
  return Cause.str();
}

static std::optional<Binary> judge(Expected<Binary> File, StringRef Path,
                                   const SearchLog &Log) {
  std::string Verdict = File ? "used" : causeOf(File.takeError(), Path);
  if (Log)
    Log(Path, Verdict);
  return File ? std::optional(*File) : std::nullopt;
}

std::optional<Binary> Binary::findByBuildId(Bytes Id,
                                            ArrayRef<std::string> DebugDirs,
                                            const SearchLog &Log) {
  std::string Name = buildIdName(Id);
  if (Name.empty())
    return std::nullopt;
  for (const std::string &Dir : DebugDirs) {
    std::string Path = (Twine(Dir) + "/" + Name).str();
    if (auto Found = judge(open(Path), Path, Log))
      return Found;
  }
  return std::nullopt;
}

std::optional<Binary> Binary::followDebugLink(ArrayRef<std::string> Folders,
                                              const SearchLog &Log) const {
  Cursor Link(section(".gnu_debuglink"), 0, Object->isLittleEndian());
  StringRef Name = Link.cstring();
  Link.skip(-Link.offset() % 4);
  uint32_t Checksum = Link.u32();
  if (Link.failed())
    return std::nullopt;
  for (const std::string &Folder : Folders) {
    std::string Path = (Folder + "/" + Name).str();
    Expected<Binary> File = open(Path);
    if (File && libdeflate_crc32(0, File->content().data(),
                                 File->content().size()) != Checksum)
      File = createStringError("its checksum is not the debuglink's");
    if (auto Found = judge(std::move(File), Path, Log))
      return Found;
  }
  return std::nullopt;
}

std::optional<Binary>
Binary::findDebugFile(ArrayRef<std::string> DebugDirs) const {
  if (auto Found = findByBuildId(object::getBuildID(Object.get()), DebugDirs))
    return Found;
  SmallString<128> Home;
  if (sys::fs::real_path(path(), Home))
    return std::nullopt;
  sys::path::remove_filename(Home);
  std::vector<std::string> Folders = {Home.str().str(),
                                      (Home + "/.debug").str()};
  for (const std::string &Dir : DebugDirs) {
    Folders.push_back((Dir + Home).str());
    Folders.push_back(Dir);
  }
  return followDebugLink(Folders);
}

} // namespace fastindex
