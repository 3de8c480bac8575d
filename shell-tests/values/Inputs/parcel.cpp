// A constructor from a literal makes clang define the string's class, but still
// not the class of its first member.
#include <deque>
#include <list>
#include <map>
#include <string>
#include <vector>

struct Parcel {
  std::string to;
  int grams;
  std::string stops[2][2], from;
};
struct Label : std::string {
  int copies = 3;
};
std::string depot;

int post(std::string town, const std::string &street, std::string *door) {
  return 0;
}

int main() {
#ifdef LITERAL
  std::string literal = "east";
  std::wstring wide_literal = L"east";
#endif
  std::string brief, empty, lengthy, endless, odd, *none = nullptr;
  brief.assign("north");
  lengthy.assign(40, 'x');
  endless.assign(100000, 'y');
  odd.assign("\"\n\xff\u00e9");
  depot.assign("west");
  std::wstring wide;
  wide.assign(L"s\u00fcd");
  Parcel parcel;
  parcel.to = brief, parcel.grams = 250, parcel.from = depot;
  parcel.stops[1][1] = brief;
  Label label;
  label.assign("glass");
  std::vector<std::string> row(2, brief);
  row[1] = lengthy;
  std::list<std::string> chain(row.begin(), row.end());
  std::deque<std::string> queue(row.begin(), row.end());
  std::map<int, std::string> numbered;
  numbered[7] = brief;
  const void *junk[4] = {(void *)8, (void *)-1};
  auto *wild = (std::string *)junk;
  return post(brief, lengthy, &depot);
}
