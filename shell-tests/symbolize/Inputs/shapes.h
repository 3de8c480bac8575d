inline void keep(void *pointer) {
  asm volatile("" : : "r"(pointer) : "memory");
}

struct Shape {
  static const char *label;
  int width, height;
  int area() const { return width * height; }
  int scale(int factor) const {
    int scaled = area() * factor;
    keep(&scaled);
    return scaled;
  }
};

template <class Number> Number twice(Number value) {
  keep(&value);
  return value + value;
}

int other(int value);
