#ifndef FASTINDEX_PLUGIN_SUPPORT_LARGEVECTOR_H
#define FASTINDEX_PLUGIN_SUPPORT_LARGEVECTOR_H

#include "fastindex/support/Memory.h"

namespace fastindex {

/// Like reserve, for an empty vector that is about to be filled. Faulting in
/// small pages takes longer than the work that most such arrays are for.
template <class Vector> void reserveLarge(Vector &Items, size_t Count) {
  Items.reserve(Count);
  preferHugePages({reinterpret_cast<const uint8_t *>(Items.data()),
                   Count * sizeof(*Items.data())});
}

template <class T> std::vector<T> largeVector(size_t Count) {
  std::vector<T> Items;
  reserveLarge(Items, Count);
  Items.resize(Count);
  return Items;
}

} // namespace fastindex

#endif
