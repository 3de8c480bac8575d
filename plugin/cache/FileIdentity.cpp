#include "fastindex/cache/FileIdentity.h"
#include "cache/Descriptor.h"
#include <sys/stat.h>

using namespace llvm;
using namespace std::chrono;

namespace fastindex {

static nanoseconds toDuration(timespec Time) {
  return seconds(Time.tv_sec) + nanoseconds(Time.tv_nsec);
}

Expected<FileIdentity> FileIdentity::of(StringRef Path) {
  nanoseconds Now = system_clock::now().time_since_epoch();
  struct stat Status;
  if (::stat(Path.str().c_str(), &Status) != 0)
    return errnoError(Path);
  if (!S_ISREG(Status.st_mode))
    return createStringError(Path + ": not a regular file");
  // Linux stamps files with a clock that ticks at least every 10 ms. A whole
  // second suggests a file system that keeps no more.
  nanoseconds Tick = Status.st_ctim.tv_nsec ? milliseconds(20) : seconds(2);
  nanoseconds Changed = toDuration(Status.st_ctim);
  return FileIdentity{Path.str(),
                      Status.st_dev,
                      Status.st_ino,
                      uint64_t(Status.st_size),
                      uint64_t(Changed.count()),
                      uint64_t(toDuration(Status.st_mtim).count()),
                      std::max(Changed + Tick - Now, nanoseconds(0))};
}

Error FileIdentity::checkSettled() const {
  if (!settled())
    return createStringError(Path + ": changed too recently to be trusted");
  return Error::success();
}

Error FileIdentity::checkUnchanged() const {
  Expected<FileIdentity> Now = of(Path);
  if (!Now)
    return Now.takeError();
  if (Now->fields() != fields())
    return createStringError(Path + ": changed while it was read");
  return Error::success();
}

Error FileIdentity::read(uint64_t Offset, MutableArrayRef<char> Into) const {
  Descriptor File(Path, O_RDONLY);
  if (!File)
    return errnoError(Path);
  return File.read(Path, Offset, Into);
}

Error Descriptor::read(const std::string &Path, uint64_t Offset,
                       MutableArrayRef<char> Into) const {
  while (!Into.empty()) {
    Expected<size_t> Got = sys::fs::readNativeFileSlice(Number, Into, Offset);
    if (!Got)
      return createFileError(Path, Got.takeError());
    if (*Got == 0)
      return createStringError(Path + ": changed while it was read");
    Into = Into.drop_front(*Got);
    Offset += *Got;
  }
  return Error::success();
}

} // namespace fastindex
