#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_RADIXSORT_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_RADIXSORT_H

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace fastindex {

/// Sorts by a 64-bit key, and keeps the order of equals. A program's addresses
/// differ in three or four bytes, so this beats comparisons several times over,
/// and the sorts are most of what one query costs.
template <class T, class KeyOf>
void radixSort(std::vector<T> &Items, KeyOf Key) {
  uint64_t Varying = 0;
  for (const T &Each : Items)
    Varying |= Key(Each) ^ Key(Items.front());
  std::vector<T> Sorted(Items.size());
  for (unsigned Shift = 0; Shift < 64; Shift += 8) {
    if (!uint8_t(Varying >> Shift))
      continue;
    std::array<size_t, 256> Places = {};
    for (const T &Each : Items)
      ++Places[uint8_t(Key(Each) >> Shift)];
    size_t Before = 0;
    for (size_t &Place : Places)
      Place = std::exchange(Before, Before + Place);
    for (const T &Each : Items)
      Sorted[Places[uint8_t(Key(Each) >> Shift)]++] = Each;
    Items.swap(Sorted);
  }
}

} // namespace fastindex

#endif
