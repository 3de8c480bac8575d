// Types and inline code that dwz moves to the shared file.
#pragma once
#include <map>
#include <string>
#include <vector>

namespace shop {
struct Thing {
  virtual ~Thing() = default;
  int Id = 7;
};
template <int Bits> struct Sized : Thing {
  static const int Width = Bits;
  int twice() const { return 2 * Bits + Id; }
};
template <int Bits> struct Boxed;
struct Shelf {
  std::vector<std::string> Labels;
  std::map<int, int> Counts;
  Boxed<64> *Top = nullptr;
  enum class Side { Left, Right } At = Side::Right;
};
[[gnu::always_inline]] inline int count(const Shelf &In) {
  int Sum = int(In.Labels.size());
  return Sum + int(In.Counts.size());
}
int stock(Shelf &Into, const char *Label);
} // namespace shop
