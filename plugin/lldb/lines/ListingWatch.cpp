#include "lldb/lines/ListingWatch.h"

using namespace llvm;

namespace fastindex::plugin {

/// No stop or backtrace asks for so many locations and for nothing else.
static constexpr unsigned ListingFrom = 8;
static constexpr size_t MostBreakpoints = 64;

void ListingWatch::add(ArrayRef<lines::Location> OfBreakpoint) {
  if (OfBreakpoint.size() <= ListingFrom)
    return;
  if (Unlisted.size() == MostBreakpoints)
    Unlisted.erase(Unlisted.begin());
  std::vector<uint64_t> &Addresses = Unlisted.emplace_back();
  for (const lines::Location &Each : OfBreakpoint)
    Addresses.push_back(Each.Address + Each.Prologue);
  sort(Addresses);
}

std::vector<uint64_t> ListingWatch::notice(uint64_t Address) {
  if (std::exchange(Last, Address) == Address)
    return {};
  auto Owner = find_if(Unlisted, [&](ArrayRef<uint64_t> Addresses) {
    return binary_search(Addresses, Address);
  });
  InARow = Owner == Unlisted.end() ? 0 : InARow + 1;
  if (InARow < ListingFrom)
    return {};
  std::vector<uint64_t> Addresses = std::move(*Owner);
  Unlisted.erase(Owner);
  return Addresses;
}

} // namespace fastindex::plugin
