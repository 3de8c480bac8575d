#include "fastindex/symbols/AddressOrder.h"
#include "support/LargeVector.h"
#include "support/RadixSort.h"

using namespace llvm;

namespace fastindex::symbols {

uint64_t AddressOrder::roomAt(uint64_t Address, const Entry *Next) const {
  auto Bound = std::ranges::lower_bound(Layout.Bounds, Address, {},
                                        &SectionSpan::Address);
  if (Bound != Layout.Bounds.begin() &&
      (Bound == Layout.Bounds.end() || !Bound->contains(Address)))
    --Bound;
  uint64_t Room = Bound != Layout.Bounds.end() && Bound->contains(Address)
                      ? Bound->Address + Bound->Size - Address
                      : 0;
  if (Next && (Room == 0 || Next->Address - Address < Room))
    return Next->Address - Address;
  return Room;
}

/// Orders and sizes the symbols of one address.
void AddressOrder::settle(MutableArrayRef<Entry> Run, const Entry *Next) {
  auto Key = [&](const Entry &Each) {
    const Symbol &Of = Symbols[Each.Symbol];
    return std::pair(Each.Size, Of.IsExternal ? 0 : Of.IsWeak ? 1 : 2);
  };
  for (Entry &Each : Run)
    if (Each.Size == 0)
      Each.Size = Symbols[Each.Symbol].Size;
  std::ranges::sort(Run, {}, [&](const Entry &Each) {
    return std::pair(Key(Each), Each.Symbol);
  });
  uint64_t Room = Run[0].Size ? 0 : roomAt(Run[0].Address, Next);
  if (Room == 0)
    return;
  // They go before the sized ones that compare equal, as in a stable sort.
  auto Sized = find_if(Run, [](const Entry &Each) { return Each.Size != 0; });
  for (auto Each = Sized; Each != Run.begin();) {
    --Each;
    Each->Size = Room;
    Symbols[Each->Symbol].guessSize(Room);
    std::rotate(
        Each, Each + 1,
        std::ranges::lower_bound(Each + 1, Run.end(), Key(*Each), {}, Key));
  }
}

void AddressOrder::update() {
  if (Known == Symbols.size())
    return;
  std::vector<Entry> Added;
  // With the room that the symbols have, so that later ones merge in place.
  reserveLarge(Added, (Known ? Symbols.size() : Symbols.capacity()) - Known);
  for (; Known < Symbols.size(); ++Known)
    if (const Symbol &New = Symbols[Known]; New.Section != Symbol::NoSection)
      Added.push_back({Layout.Addresses[New.Section] + New.Value, New.Size,
                       uint32_t(Known)});
  radixSort(Added, [](const Entry &Each) { return Each.Address; });
  if (Entries.empty()) {
    Entries = std::move(Added);
  } else {
    // From the back, and so in place.
    size_t Old = Entries.size(), New = Added.size();
    Entries.resize(Old + New);
    for (size_t Place = Entries.size(); New;)
      Entries[--Place] =
          Old && Entries[Old - 1].Address > Added[New - 1].Address
              ? Entries[--Old]
              : Added[--New];
  }

  for (size_t Begin = 0, End; Begin < Entries.size(); Begin = End) {
    End = Begin + 1;
    while (End < Entries.size() &&
           Entries[End].Address == Entries[Begin].Address)
      ++End;
    if (End - Begin > 1 || Entries[Begin].Size == 0)
      settle(MutableArrayRef(Entries).slice(Begin, End - Begin),
             End < Entries.size() ? &Entries[End] : nullptr);
  }
}

void AddressOrder::addFrames(ArrayRef<Frame> Frames) {
  if (Frames.empty())
    return;
  update();
  uint32_t LastId = Symbols.empty() ? 0 : Symbols.back().Id;
  auto At = Entries.begin();
  for (const Frame &Each : Frames) {
    while (At != Entries.end() && At->Address < Each.Address)
      ++At;
    if (At != Entries.end() && At->Address == Each.Address) {
      if (At->Size == 0 && !Symbols[At->Symbol].HasSize)
        Symbols[At->Symbol].guessSize(Each.Size);
      continue;
    }
    auto Home = find_if(Layout.Homes, [&](const SectionSpan &Span) {
      return Span.contains(Each.Address);
    });
    if (Home != Layout.Homes.end())
      Symbols.push_back({.Value = Each.Address - Home->Address,
                         .Id = ++LastId,
                         .Section = Home->Number,
                         .Is = Kind::Code,
                         .IsExternal = true,
                         .IsSynthetic = true});
  }
}

void AddressOrder::addEntryPoint(uint64_t Address, Symbol Nameless) {
  update();
  auto Contains = [&](const Entry &Each) {
    return SectionSpan{Each.Address, Each.Size}.contains(Address);
  };
  // Like LLDB, looks only at the neighbours.
  auto At = std::ranges::lower_bound(Entries, Address, {}, &Entry::Address);
  if ((At != Entries.begin() && Contains(At[-1])) ||
      (At != Entries.end() && Contains(*At)))
    return;
  Nameless.Id = Symbols.size();
  Symbols.push_back(Nameless);
}

std::vector<AddressOrder::Entry> AddressOrder::finish() {
  update();
  return std::move(Entries);
}

} // namespace fastindex::symbols
