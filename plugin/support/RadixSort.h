#ifndef FASTINDEX_PLUGIN_SUPPORT_RADIXSORT_H
#define FASTINDEX_PLUGIN_SUPPORT_RADIXSORT_H

#include "support/LargeVector.h"
#include "llvm/ADT/bit.h"
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace fastindex {

/// Sorts by a 64-bit key, and keeps the order of equals. Addresses and a
/// shard's hashes differ in three or four bytes, so this beats comparisons
/// several times over. \p Scratch lets a caller reuse the memory.
template <class T, class KeyOf>
void radixSort(std::vector<T> &Items, KeyOf Key, std::vector<T> &Scratch) {
  if (Items.size() < 32) {
    for (auto It = Items.begin(); It != Items.end(); ++It)
      std::rotate(
          std::ranges::upper_bound(Items.begin(), It, Key(*It), {}, Key), It,
          It + 1);
    return;
  }
  uint64_t Varying = 0;
  for (const T &Each : Items)
    Varying |= Key(Each) ^ Key(Items.front());
  Scratch.resize(Items.size());
  while (Varying) {
    int Shift = llvm::countr_zero(Varying);
    Varying &= ~(uint64_t(0xff) << Shift);
    std::array<size_t, 256> Places = {};
    for (const T &Each : Items)
      ++Places[uint8_t(Key(Each) >> Shift)];
    size_t Before = 0;
    for (size_t &Place : Places)
      Place = std::exchange(Before, Before + Place);
    for (const T &Each : Items)
      Scratch[Places[uint8_t(Key(Each) >> Shift)]++] = Each;
    Items.swap(Scratch);
  }
}

template <class T, class KeyOf>
void radixSort(std::vector<T> &Items, KeyOf Key) {
  std::vector<T> Scratch;
  // The two may change places.
  reserveLarge(Scratch, Items.capacity());
  radixSort(Items, Key, Scratch);
}

} // namespace fastindex

#endif
