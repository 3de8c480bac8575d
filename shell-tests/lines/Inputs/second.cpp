#include "stock.h"

#include "left/side.h"
#include "right/side.h"

int second(int Count) {
  Shelf<int> Numbers;
  Shelf<long> Wide;
  try {
    Numbers.put(same(Count));
    Wide.put(same(long(Count)));
  } catch (int Refused) {
    complain(Refused);
  }
  struct Local {
    static int half(long Value) {
      touchTwice(3);
      return int(Value / 2);
    }
  };
  return Wide.count(Local::half) + rightSide(leftSide(own(Count)));
}
