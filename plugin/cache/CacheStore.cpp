#include "cache/CacheStore.h"
#include "cache/Descriptor.h"
#include "cache/Hasher.h"
#include "fastindex/support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/RandomNumberGenerator.h"
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>

using namespace llvm;

namespace fastindex::cachestore {

Error makeFolder(StringRef Folder, bool Shared) {
  if (std::error_code Problem = sys::fs::create_directories(
          Folder, /*IgnoreExisting=*/true,
          Shared ? sys::fs::all_all : sys::fs::owner_all))
    return pathError(Folder, Problem);
  return Error::success();
}

Error checkFits(StringRef What, uint64_t Size, uint64_t MaxSize) {
  if (Size > MaxSize)
    return createStringError(What + " takes " + formatSize(Size) +
                             ", more than cache-max-size");
  return Error::success();
}

/// Pruning goes by modification time.
bool markUsed(const std::string &Path) {
  return ::utimensat(AT_FDCWD, Path.c_str(), nullptr, 0) == 0;
}

std::string stampOrigin(const std::string &Stem, StringRef Extension,
                        StringRef Program, uint64_t Variant, bool Shared) {
  SmallString<256> Real;
  if (sys::fs::real_path(Program, Real))
    return "";
  Hasher Origin{(Extension + Real).str()};
  Origin.number(Variant);
  std::string Path =
      Stem + "-" + toHex(Origin.digest(), /*LowerCase=*/true) + ".origin";
  if (!markUsed(Path))
    Descriptor Created(Path, O_WRONLY | O_CREAT | O_EXCL, fileMode(Shared));
  return Path;
}

/// A write past `ulimit -f` raises a signal that ends the process.
static bool exceedsLimit(ArrayRef<Bytes> Pieces) {
  uint64_t Size = 0;
  for (Bytes Piece : Pieces)
    Size += Piece.size();
  rlimit Limit;
  return getrlimit(RLIMIT_FSIZE, &Limit) == 0 && Size > Limit.rlim_cur;
}

/// No fsync: after a power cut the checksums find what was lost.
Error writeAtomically(const std::string &Stem, StringRef Extension,
                      ArrayRef<Bytes> Pieces, bool Shared) {
  std::string Path = Stem + Extension.str();
  if (exceedsLimit(Pieces))
    return pathError(Path, std::make_error_code(std::errc::file_too_large));
  // Not createUniqueFile: it would replace a `%` in the folder's name too.
  std::array<uint8_t, 16> Random;
  if (std::error_code Problem = getRandomBytes(Random.data(), Random.size()))
    return pathError(Path, Problem);
  std::string Temp = Stem + "-" + toHex(Random, /*LowerCase=*/true) + ".tmp";
  Descriptor File(Temp, O_WRONLY | O_CREAT | O_EXCL, fileMode(Shared));
  if (!File)
    return errnoError(Path);
  // Tells pruning that the writer is alive.
  ::flock(File.get(), LOCK_EX);
  raw_fd_ostream Out(File.get(), /*shouldClose=*/false);
  for (Bytes Piece : Pieces)
    Out << toStringRef(Piece);
  Out.flush();
  std::error_code Problem = Out.error();
  Out.clear_error();
  if (!Problem)
    Problem = sys::fs::rename(Temp, Path);
  if (!Problem)
    return Error::success();
  ::unlink(Temp.c_str());
  return pathError(Path, Problem);
}

} // namespace fastindex::cachestore
