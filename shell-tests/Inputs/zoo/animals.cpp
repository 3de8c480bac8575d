#include "zoo.h"

namespace {
union Local {
  long InAnimals;
};
} // namespace

namespace zoo {
struct Keeper {
  int Badge;
};
typedef Cage<Cage<char>> Wing;

Keeper Alice = {77};
Keeper *Head = &Alice;
Wing East;
Cage<double> Large = {{2.5}};
int Animal::Born = 12;
static volatile Local Stock = {40};

int Animal::noise() const { return Legs + Born++; }

__attribute__((noinline)) int feed(int Meals) {
  Stock.InAnimals = Stock.InAnimals - twice(Meals);
  return Large.area(Meals) + Alice.Badge++;
}
int feed(const Animal &Who) { return feed(Who.noise()) + 1; }
int neverCalled() { return East.Way.Width.Way.Width; }
} // namespace zoo
