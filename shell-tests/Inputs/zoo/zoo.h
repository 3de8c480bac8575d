// One of each kind of name. It includes nothing, so it builds for any target.

namespace zoo {
inline namespace v1 {
enum class Diet { Plants, Meat };
}

struct Animal {
  static const int Legs = 4;
  static int Born;
  virtual int noise() const;
  Diet Eats = Diet::Meat;
};

template <class T> struct Cage {
  struct Door {
    T Width;
  };
  __attribute__((noinline)) T area(T Depth) const { return Way.Width * Depth; }
  Door Way;
};

struct Keeper;
extern Keeper *Head;
int feed(int Meals);
int feed(const Animal &Who);
} // namespace zoo

namespace park = zoo;
extern "C" int ticket(int Age);

__attribute__((always_inline)) inline int twice(int N) {
  return ticket(N) + ticket(N + 1);
}
