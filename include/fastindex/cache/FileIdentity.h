#ifndef FASTINDEX_CACHE_FILEIDENTITY_H
#define FASTINDEX_CACHE_FILEIDENTITY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <chrono>

namespace fastindex {

/// What stays the same for as long as nobody writes to a file.
struct FileIdentity {
  std::string Path;
  uint64_t Device = 0, Inode = 0, Size = 0, Changed = 0, Modified = 0;
  /// For this long from the moment of asking, a write could still land in the
  /// same tick of the file system's clock, and so go unseen.
  std::chrono::nanoseconds Unsettled{0};

  static llvm::Expected<FileIdentity> of(llvm::StringRef Path);

  bool settled() const { return Unsettled.count() == 0; }
  std::array<uint64_t, 5> fields() const {
    return {Device, Inode, Size, Changed, Modified};
  }
  llvm::Error checkSettled() const;
  llvm::Error checkUnchanged() const;
  /// Copies, because a mapping would fault if the file were cut meanwhile.
  llvm::Error read(uint64_t Offset, llvm::MutableArrayRef<char> Into) const;
};

} // namespace fastindex

#endif
