#ifndef FASTINDEX_PLUGIN_SUPPORT_CHUNKS_H
#define FASTINDEX_PLUGIN_SUPPORT_CHUNKS_H

#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

namespace fastindex {

/// Divides many cheap items into runs that are worth handing to a thread. The
/// runs do not depend on the number of threads.
class Chunks {
public:
  static constexpr size_t Size = 4096;

  explicit Chunks(size_t Items) : Items(Items) {}

  size_t count() const { return llvm::divideCeil(Items, Size); }
  auto operator[](size_t Chunk) const {
    return llvm::seq(Chunk * Size, std::min(Items, (Chunk + 1) * Size));
  }
  /// For any loop over these items. Few are done before a thread would wake.
  unsigned workers() const { return Items > Size ? threadLimit() : 1; }

  template <class Body> void forEachItem(Body Visit) const {
    parallelFor(count(), [&](size_t Chunk) {
      for (size_t Item : (*this)[Chunk])
        Visit(Item);
    });
  }

private:
  size_t Items;
};

} // namespace fastindex

#endif
