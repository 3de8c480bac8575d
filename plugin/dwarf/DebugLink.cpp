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

static Bytes debugLinkOf(const object::ObjectFile &Object) {
  for (object::SectionRef Section : Object.sections())
    if (expectedToOptional(Section.getName()) == ".gnu_debuglink")
      return arrayRefFromStringRef(
          expectedToOptional(Section.getContents()).value_or(""));
  return {};
}

std::optional<Binary>
Binary::findDebugFile(ArrayRef<std::string> DebugDirs) const {
  auto Open = [](const Twine &Path) {
    return expectedToOptional(open(Path.str()));
  };
  object::BuildIDRef Id = object::getBuildID(Object.get());
  if (Id.size() >= 2) {
    std::string Hex = toHex(Id, /*LowerCase=*/true).insert(2, "/");
    for (const std::string &Dir : DebugDirs)
      if (auto Found = Open(Dir + "/.build-id/" + Hex + ".debug"))
        return Found;
  }

  Cursor Link(debugLinkOf(*Object), 0, Object->isLittleEndian());
  StringRef Name = Link.cstring();
  Link.skip(-Link.offset() % 4);
  uint32_t Checksum = Link.u32();
  if (Link.failed())
    return std::nullopt;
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
  for (const std::string &Folder : Folders)
    if (auto Found = Open(Folder + "/" + Name))
      if (libdeflate_crc32(0, Found->content().data(),
                           Found->content().size()) == Checksum)
        return Found;
  return std::nullopt;
}

} // namespace fastindex
