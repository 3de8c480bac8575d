// One symbol of each kind that LLDB indexes in a way of its own.

#include <cstdio>
#include <map>
#include <string>

namespace shop {

struct Item {
  Item() = default;
  virtual ~Item() = default;
  virtual int price() const { return 1; }
};
struct Taxed {
  virtual ~Taxed() = default;
  virtual int tax() const { return 2; }
};
struct Book : Item, Taxed {
  int tax() const override { return 3; }
  explicit operator bool() const { return true; }
};
/// It has no constructor, so its symbols do not tell it from a namespace.
struct Till {
  static int total(int Sum) { return Sum; }
};

template <class T> T twice(T Value) { return Value + Value; }
thread_local int Visitors;

int total(int Sum) {
  static const std::string Label = std::to_string(Sum);
  return [&] { return Sum + static_cast<int>(Label.size()); }();
}

} // namespace shop

namespace {
int total(double Sum) { return static_cast<int>(Sum); }
} // namespace

extern "C" {
int plain() { return 4; }
[[gnu::weak, gnu::alias("plain")]] int aliased();
decltype(&plain) choose() { return plain; }
[[gnu::ifunc("choose")]] int indirect();
}
int looksMangled() asm("_Znonsense");
int looksMangled() { return 5; }

int main() {
  std::puts("open");
  std::map<std::string, shop::Book> Shelf;
  return Shelf["one"].tax() + shop::total(shop::twice(1)) + total(2.0) +
         shop::Till::total(shop::Visitors) + indirect() + bool(Shelf["two"]) -
         13;
}
