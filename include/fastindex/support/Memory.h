#ifndef FASTINDEX_SUPPORT_MEMORY_H
#define FASTINDEX_SUPPORT_MEMORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <vector>

namespace fastindex {

using Bytes = llvm::ArrayRef<uint8_t>;

struct OwnedBytes {
  Bytes Data;
  std::shared_ptr<const void> Owner;
};

/// Zeroed memory. A large block comes straight from the kernel in huge pages,
/// which are far cheaper to fault in, and goes straight back.
llvm::Expected<std::shared_ptr<uint8_t>> allocateBlock(size_t Size);

/// Hands out zeroed, 8-byte aligned memory that lives as long as the arena.
class Arena {
public:
  llvm::Expected<uint8_t *> allocate(size_t Size);

private:
  std::vector<std::shared_ptr<uint8_t>> Blocks;
  uint8_t *Next = nullptr;
  size_t Left = 0, Reserved = 0;
};

/// For memory that is untouched, and is about to be filled whole.
void preferHugePages(Bytes Fresh);
/// The same for less than a huge page: one call instead of many faults.
void populatePages(Bytes Fresh);

/// Maps in pages that are about to be read. That takes one call instead of many
/// faults, and the processor ignores a prefetch from a page that is not mapped.
void mapFilePages(Bytes Mapped);

/// Takes pages out of the resident set; they are read again when touched.
/// \p Mapped must be part of a file mapping that nobody has written to.
void releaseFilePages(Bytes Mapped);

} // namespace fastindex

#endif
