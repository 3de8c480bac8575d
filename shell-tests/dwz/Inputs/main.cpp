#include "shelf.h"

template <int Bits> struct shop::Boxed : Sized<Bits> {
  int Weight = 3;
};

int main() {
  shop::Shelf Shelf;
  shop::Boxed<64> Box;
  Shelf.Top = &Box;
  return shop::stock(Shelf, "tea") + count(Shelf) + Box.twice() - 139;
}
