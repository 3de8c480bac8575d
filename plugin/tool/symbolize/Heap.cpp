#include "tool/symbolize/Heap.h"
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <utility>

namespace fastindex::tool {

static constexpr int Step = 8 << 20;

void tuneHeap() {
  // Each of glibc's arenas reserves 64 MiB of address space.
  mallopt(M_ARENA_MAX, 8);
  // Or else a thread's arena grows page by page, and each step stalls the page
  // faults of the others.
  mallopt(M_TOP_PAD, Step);
  mallopt(M_MMAP_THRESHOLD, Step);
}

void expectAllocations() {
  if (thread_local bool IsDone = false; std::exchange(IsDone, true))
    return;
  // Small enough to come from the arena, which keeps it when it is freed.
  constexpr size_t AnyPage = 64 << 10, Size = Step - 4 * AnyPage;
  if (void *Block = std::aligned_alloc(AnyPage, Size)) {
    madvise(Block, Size, MADV_HUGEPAGE);
    std::free(Block);
  }
}

} // namespace fastindex::tool
