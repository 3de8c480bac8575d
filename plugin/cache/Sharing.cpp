#include "fastindex/cache/Sharing.h"
#include "cache/Descriptor.h"
#include "cache/Listing.h"
#include <sys/stat.h>

using namespace llvm;

namespace fastindex {

/// Of \p Mode, what the umask lets the group and others have.
static mode_t allowed(mode_t Mode) {
  static const mode_t Mask = sys::fs::getUmask();
  return Mode & ~Mask & (S_IRWXG | S_IRWXO);
}

bool shareCacheFile(const std::string &Path) {
  // A link would lead to a file that is not ours to share.
  Descriptor File(Path, O_RDONLY | O_NOFOLLOW);
  struct stat Status;
  return File && ::fstat(File.get(), &Status) == 0 &&
         (!(allowed(0444) & ~Status.st_mode) ||
          ::fchmod(File.get(), Status.st_mode | allowed(0666)) == 0);
}

Error shareCacheFolder(const std::string &Folder) {
  bool HasForeign = false;
  Expected<std::vector<OwnFile>> Files = OwnFile::allIn(Folder, &HasForeign);
  if (!Files || Files->empty())
    return Files.takeError();
  // A stamp is empty, and works unread; this is for whoever copies the folder.
  for (const OwnFile &File : *Files)
    if (File.isStamp())
      shareCacheFile(File.Path);
  struct stat Status;
  if (::stat(Folder.c_str(), &Status) != 0)
    return errnoError(Folder);
  // Any other mode than our private one is somebody's choice.
  if (Status.st_mode & (S_IRWXG | S_IRWXO) || !allowed(0555))
    return Error::success();
  if (HasForeign)
    return createStringError(
        Folder + ": only its owner can enter it, and it holds other files than "
                 "the cache's; change its mode, or choose another folder");
  if (::chmod(Folder.c_str(), Status.st_mode | allowed(0777)) != 0)
    return errnoError(Folder);
  return Error::success();
}

} // namespace fastindex
