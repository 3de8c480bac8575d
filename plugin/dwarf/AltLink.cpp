#include "fastindex/dwarf/AltLink.h"
#include "fastindex/dwarf/Cursor.h"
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

} // namespace

Expected<Binary> findAltFile(const Binary &Debug,
                             ArrayRef<std::string> DebugDirs) {
  AltLink Link = readLink(Debug);
  SmallString<256> Path;
  if (sys::path::is_relative(Link.Path) &&
      !sys::fs::real_path(Debug.path(), Path))
    sys::path::remove_filename(Path);
  sys::path::append(Path, Link.Path);
  for (const std::optional<Binary> &Found :
       {expectedToOptional(Binary::open(Path)),
        Binary::findByBuildId(Link.Id, DebugDirs)})
    if (Found && (object::getBuildID(&Found->object()) == Link.Id ||
                  readSup(*Found).Id == Link.Id))
      return *Found;
  return createStringError(Debug.path() + ": the shared debug file '" +
                           Link.Path + "' is missing or from another build");
}

} // namespace fastindex
