// Reads a cache file piecemeal, so that nothing done to it can kill or mislead
// the reader.

#ifndef FASTINDEX_PLUGIN_CACHE_CHECKEDSTORAGE_H
#define FASTINDEX_PLUGIN_CACHE_CHECKEDSTORAGE_H

#include "cache/Descriptor.h"
#include "fastindex/cache/FileIdentity.h"
#include "fastindex/index/Index.h"
#include "llvm/Support/Memory.h"
#include <atomic>
#include <mutex>

namespace fastindex {

/// Has \p Owner read each block when it is first needed, and checks it.
class CheckedStorage : public IndexStorage {
public:
  CheckedStorage(Bytes File, std::vector<Bytes> Parts, Bytes Checksums,
                 uint64_t BlockSize, std::unique_ptr<IndexStorage> Owner);

  llvm::Error verify(size_t Part, uint64_t Offset,
                     uint64_t Size) const override;
  llvm::Error checkStillThere() const override {
    return Owner->checkStillThere();
  }
  /// For a block that was read to another place. It counts from the first part.
  llvm::Error checkBlock(uint64_t Block, Bytes Content) const;

private:
  llvm::Error readBlocks(size_t Part, uint64_t Begin, uint64_t End) const;

  Bytes File;
  std::vector<Bytes> Parts;
  std::vector<uint64_t> FirstBlock;
  Bytes Checksums;
  unsigned BlockBits;
  std::unique_ptr<IndexStorage> Owner;
  mutable std::vector<std::atomic<bool>> Checked;
  mutable std::vector<std::mutex> Reading;
};

/// Room for a whole file, into which ranges are read on request. A mapping
/// would fault once the file is cut, and change after it was checked. The file
/// is opened anew for each read, so that a session uses up no descriptors.
class PartialCopy : public IndexStorage {
public:
  /// The header has the hash of the inputs, which settles all the rest.
  static llvm::Expected<std::unique_ptr<PartialCopy>> of(llvm::StringRef Path,
                                                         size_t HeaderSize);

  ~PartialCopy() override;

  /// For many small reads. Only a few files of a process are held at a time.
  void holdOpen();

  Bytes data() const {
    return {static_cast<uint8_t *>(Room.base()), File.Size};
  }
  llvm::Error verify(size_t, uint64_t Offset, uint64_t Size) const override;
  llvm::Error checkStillThere() const override;
  /// Leaves the room as it is.
  llvm::Error read(uint64_t Offset, llvm::MutableArrayRef<char> Into) const;

private:
  llvm::Error changed() const;

  llvm::sys::OwningMemoryBlock Room;
  FileIdentity File;
  size_t HeaderSize = 0;
  std::optional<Descriptor> Held;
};

} // namespace fastindex

#endif
