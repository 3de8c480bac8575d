#include <vector>

extern volatile int Sink;

[[gnu::always_inline]] inline void touch(int By) { Sink = Sink + By; }

[[gnu::always_inline]] inline void touchTwice(int By) {
  touch(By);

  touch(By + 1);
}

[[gnu::cold, gnu::noinline]] inline void complain(int Why) { Sink = Why; }

template <class T> struct Shelf {
  Shelf() = default;
  virtual ~Shelf() { touch(1); }

  void put(T Item);
  template <class Visitor> int count(Visitor Counts) const {
    int Total = 0;
    for (const T &Each : Items) {
      if (bool Yes = Counts(Each))
        Total += Yes;
    }
    return Total;
  }

  std::vector<T> Items;
};

// Its declaration lies far above it.
template <class T> void Shelf<T>::put(T Item) {
  // Nothing is here.

  if (Items.size() > 100) {
    complain(1);
    throw Item;
  }
  touchTwice(2);
  Items.push_back(Item);
}

template <class T> [[gnu::noinline]] T same(T Value) { return Value + Sink; }

[[gnu::noinline]] static int own(int Value) {
  touchTwice(Value);
  return Value * Sink;
}

inline int unused() { return Sink - 1; }
