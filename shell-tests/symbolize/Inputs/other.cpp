#include "shapes.h"

Shape spare;

int sameBody(int value) { return value * 9 + 1; }
int sameBodyToo(int value) { return value * 9 + 1; }

int other(int value) {
  Shape local = spare;
  keep(&local);
  return twice(local.scale(value)) + sameBody(value) + sameBodyToo(value);
}
