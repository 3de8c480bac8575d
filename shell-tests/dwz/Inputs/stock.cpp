#include "shelf.h"

int shop::stock(Shelf &Into, const char *Label) {
  Into.Labels.emplace_back(Label);
  Into.Counts[1] = 12;
  return count(Into);
}
