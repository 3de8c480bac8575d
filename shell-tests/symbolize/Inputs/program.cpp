// Inlining, templates, local classes, cold code and several kinds of variable.
#include "shapes.h"

int table[200];
short grid[3][5];
static long hidden = 7;
const char *Shape::label = "shape";
int (Shape::*method)(int) const = &Shape::scale;
namespace outer {
Shape shapes[4];
}

__attribute__((noinline, cold)) void fail(int code) { keep(&code); }

static int countCalls() {
  static int calls;
  return ++calls;
}

namespace outer {
__attribute__((noinline)) int work(int count) {
  char buffer[24];
  keep(buffer);
  int sum = 0;
  for (int i = 0; i < count; ++i) {
    Shape shape = shapes[i & 3];
    keep(&shape);
    sum += twice(shape.scale(table[i])) + countCalls();
    if (sum == 12345)
      fail(sum);
  }
  auto add = [&](int more) __attribute__((noinline)) { return sum + more; };
  return add(buffer[3]) + hidden++;
}
} // namespace outer

int unused(int value) { return twice(value) + grid[1][value]; }

int main(int argc, char **) { return outer::work(argc) + other(argc); }
