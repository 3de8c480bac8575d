#include "fastindex/dwarf/AltLink.h"
#include "fastindex/dwarf/Cursor.h"
#include "llvm/Object/BuildID.h"

using namespace llvm;

namespace fastindex {

/// Both sides of a DWARF 5 link have this section, with the same id.
static std::optional<AltLink> readSup(const Binary &File, bool AsSharedFile) {
  OwnedBytes Section =
      expectedToOptional(File.inflated(".debug_sup")).value_or(OwnedBytes());
  Cursor In(Section.Data, /*Offset=*/2, true);
  bool IsSharedFile = In.u8();
  AltLink Link{In.cstring().str(), In.bytes(In.uleb())};
  if (Section.Data.empty() || IsSharedFile != AsSharedFile)
    return std::nullopt;
  return Link;
}

AltLink AltLink::of(const Binary &Debug) {
  Bytes Section = Debug.section(".gnu_debugaltlink");
  Cursor In(Section, 0, true);
  StringRef Path = In.cstring();
  return In.failed()
             ? readSup(Debug, /*AsSharedFile=*/false).value_or(AltLink())
             : AltLink{Path.str(), Section.drop_front(In.offset())};
}

Error AltLink::check(const Binary &File) const {
  if (Id.empty())
    return readSup(File, /*AsSharedFile=*/true)
               ? Error::success()
               : createStringError("it is not a shared debug file");
  return isKnownAs(File, Id) ? Error::success()
                             : createStringError("it is from another build");
}

bool namesAltFile(const Binary &Debug) {
  return !AltLink::of(Debug).Path.empty();
}

bool isKnownAs(const Binary &File, Bytes Id) {
  if (object::getBuildID(&File.object()) == Id)
    return true;
  std::optional<AltLink> Own = readSup(File, /*AsSharedFile=*/true);
  return Own && Bytes(Own->Id) == Id;
}

} // namespace fastindex
