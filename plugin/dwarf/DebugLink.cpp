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

std::optional<Binary> Binary::findByBuildId(Bytes Id,
                                            ArrayRef<std::string> DebugDirs) {
  if (Id.size() < 2)
    return std::nullopt;
  std::string Name =
      "/.build-id/" + toHex(Id, /*LowerCase=*/true).insert(2, "/") + ".debug";
  for (const std::string &Dir : DebugDirs)
    if (auto Found = expectedToOptional(open(Dir + Name)))
      return Found;
  return std::nullopt;
}

std::optional<Binary>
Binary::followDebugLink(ArrayRef<std::string> Folders) const {
  Cursor Link(section(".gnu_debuglink"), 0, Object->isLittleEndian());
  StringRef Name = Link.cstring();
  Link.skip(-Link.offset() % 4);
  uint32_t Checksum = Link.u32();
  if (Link.failed())
    return std::nullopt;
  for (const std::string &Folder : Folders)
    if (auto Found = expectedToOptional(open((Folder + "/" + Name).str())))
      if (libdeflate_crc32(0, Found->content().data(),
                           Found->content().size()) == Checksum)
        return Found;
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
