#include "stock.h"

#include "right/side.h"

volatile int Sink;
int first(int), second(int);

int main(int Count, char **) {
  Shelf<int> Numbers;
  Numbers.put(first(Count));
  touch(second(Count));
  return rightSide(same(Count)) == own(0);
}
