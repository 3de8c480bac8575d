#include "fastindex/support/Memory.h"
#include "fastindex/support/Text.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Process.h"
#include <sys/mman.h>

using namespace llvm;

namespace fastindex {

static constexpr size_t HugePage = 2 << 20;

static Error outOfMemory(size_t Size) {
  return createStringError("out of memory: cannot allocate " +
                           formatSize(Size));
}

Expected<std::shared_ptr<uint8_t>> allocateBlock(size_t Size) {
  if (Size < HugePage) {
    if (void *Block = std::calloc(std::max<size_t>(Size, 1), 1))
      return std::shared_ptr<uint8_t>(static_cast<uint8_t *>(Block), std::free);
    return outOfMemory(Size);
  }
  // One huge page more, because only aligned ranges get huge pages.
  size_t Mapped = alignTo(Size, HugePage) + HugePage;
  void *Start = mmap(nullptr, Mapped, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Start == MAP_FAILED)
    return outOfMemory(Size);
  madvise(Start, Mapped, MADV_HUGEPAGE);
  return std::shared_ptr<uint8_t>(
      static_cast<uint8_t *>(Start) +
          offsetToAlignedAddr(Start, Align(HugePage)),
      [=](uint8_t *) { munmap(Start, Mapped); });
}

Expected<uint8_t *> Arena::allocate(size_t Size) {
  Size = alignTo(Size, 8);
  if (Size > Left || !Next) {
    // Starts small for small modules, and is in huge pages after 1 MiB.
    size_t Step = Reserved < (1 << 20) ? std::max<size_t>(Reserved, 16 << 10)
                                       : 16 * HugePage;
    size_t BlockSize = std::max(Size, Step);
    Expected<std::shared_ptr<uint8_t>> Block = allocateBlock(BlockSize);
    if (!Block)
      return Block.takeError();
    Next = Block->get();
    Left = BlockSize;
    Reserved += BlockSize;
    Blocks.push_back(std::move(*Block));
  }
  Left -= Size;
  return std::exchange(Next, Next + Size);
}

static void adviseWholePages(Bytes Mapped, int Advice) {
  static const size_t Page = sys::Process::getPageSizeEstimate();
  size_t Skip = offsetToAlignedAddr(Mapped.data(), Align(Page));
  if (Mapped.size() > Skip)
    madvise(const_cast<uint8_t *>(Mapped.data()) + Skip,
            alignDown(Mapped.size() - Skip, Page), Advice);
}

void preferHugePages(Bytes Fresh) {
  size_t Skip = offsetToAlignedAddr(Fresh.data(), Align(HugePage));
  if (Fresh.size() >= Skip + HugePage)
    adviseWholePages(
        Fresh.slice(Skip, alignDown(Fresh.size() - Skip, HugePage)),
        MADV_HUGEPAGE);
}

void populatePages(Bytes Fresh) {
  adviseWholePages(Fresh, MADV_POPULATE_WRITE);
}

void mapFilePages(Bytes Mapped) {
  adviseWholePages(Mapped, MADV_POPULATE_READ);
}

void releaseFilePages(Bytes Mapped) { adviseWholePages(Mapped, MADV_DONTNEED); }

} // namespace fastindex
