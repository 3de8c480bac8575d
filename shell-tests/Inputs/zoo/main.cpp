#include "zoo.h"

namespace {
struct Local {
  int InMain = 1;
} Mine;
} // namespace

zoo::Cage<int> Small = {{3}};
zoo::Animal Lion;

int main() {
  static volatile int Visits = 2;
  auto Tour = [](int N) { return twice(N) + Mine.InMain++; };
  int Total = Small.area(Visits) + Tour(Visits);
  return Total + park::feed(Lion) + !zoo::Head == 0;
}
