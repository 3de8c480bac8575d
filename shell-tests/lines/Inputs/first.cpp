#include "stock.h"

#include "left/side.h"

int first(int Count) {
  Shelf<int> Numbers;
  for (int I = 0; I < Count; ++I)
    Numbers.put(same(I) + own(I));
  auto IsOdd = [](int Each) {
    touch(Each);
    return Each % 2;
  };
  return Numbers.count(IsOdd) + leftSide(Count) + int(same(1U));
}

int dropped(int Count) { return unused() + own(Count); }
