#include "symbolize/AddressMap.h"
#include "support/RadixSort.h"
#include "llvm/ADT/STLExtras.h"
#include <map>
#include <memory_resource>
#include <queue>

using namespace llvm;

namespace fastindex {

static void sortByStart(std::vector<Span> &Spans) {
  radixSort(Spans, [](const Span &Each) { return Each.Range.Low; });
}

void AddressMap::append(const Span &Next) {
  if (!Disjoint.empty()) {
    AddressRange &Last = Disjoint.back().Range;
    Last.High = std::min(Last.High, Next.Range.Low);
    if (Last.Low >= Last.High)
      Disjoint.pop_back();
  }
  if (Next.Range.Low < Next.Range.High)
    Disjoint.push_back(Next);
}

AddressMap AddressMap::sweep(std::vector<Span> Spans, bool KeepOwner) {
  sortByStart(Spans);
  uint64_t Owners = 0;
  for (const Span &Each : Spans)
    Owners = std::max(Owners, Each.Owner + 1);
  // How far each owner's spans that have started go.
  std::vector<uint64_t> Reach(Owners);
  std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> Started;
  AddressMap Map;
  auto Next = Spans.begin();
  for (uint64_t Here = 0;;) {
    for (; Next != Spans.end() && Next->Range.Low <= Here; ++Next) {
      if (Reach[Next->Owner] <= Here)
        Started.push(Next->Owner);
      Reach[Next->Owner] = std::max(Reach[Next->Owner], Next->Range.High);
    }
    while (!Started.empty() && Reach[Started.top()] <= Here)
      Started.pop();
    if (Started.empty()) {
      if (Next == Spans.end())
        return Map;
      Here = Next->Range.Low;
      continue;
    }
    uint64_t Owner = Started.top();
    if (KeepOwner && !Map.Disjoint.empty()) {
      const Span &Last = Map.Disjoint.back();
      if (Last.Range.High == Here && Reach[Last.Owner] > Here)
        Owner = Last.Owner;
    }
    uint64_t End = Reach[Owner];
    if (!KeepOwner && Next != Spans.end())
      End = std::min(End, Next->Range.Low);
    Map.Disjoint.push_back({{Here, End}, Owner});
    Here = End;
  }
}

AddressMap AddressMap::longestRuns(std::vector<Span> Spans) {
  return sweep(std::move(Spans), /*KeepOwner=*/true);
}

AddressMap AddressMap::lowestOwners(std::vector<Span> Spans) {
  return sweep(std::move(Spans), /*KeepOwner=*/false);
}

AddressMap AddressMap::nested(ArrayRef<Span> Spans) {
  struct Tail {
    uint64_t High, Owner;
  };
  std::pmr::monotonic_buffer_resource Memory;
  std::pmr::map<uint64_t, Tail> ByStart(&Memory);
  // The first entry that starts after the span at hand.
  auto After = ByStart.end();
  for (const auto &[Range, Owner] : Spans) {
    if (Range.Low == Range.High)
      continue;
    // A call usually starts a step or two after the one before.
    for (int Steps = 0;
         Steps < 3 && After != ByStart.end() && After->first <= Range.Low;
         ++Steps)
      ++After;
    auto Before = After == ByStart.begin() ? ByStart.end() : std::prev(After);
    if ((After != ByStart.end() && After->first <= Range.Low) ||
        (Before != ByStart.end() && Before->first > Range.Low)) {
      After = ByStart.upper_bound(Range.Low);
      Before = After == ByStart.begin() ? ByStart.end() : std::prev(After);
    }
    if (Before != ByStart.end() && Range.Low < Before->second.High) {
      Tail &Outer = Before->second;
      if (Range.High < Outer.High)
        After = ByStart.insert_or_assign(After, Range.High, Outer);
      Outer.High = Range.Low;
    }
    if (Before != ByStart.end() && Before->first == Range.Low)
      Before->second = {Range.High, Owner};
    else
      ByStart.emplace_hint(After, Range.Low, Tail{Range.High, Owner});
  }
  AddressMap Map;
  Map.Disjoint.reserve(ByStart.size());
  for (auto [Low, Rest] : ByStart)
    Map.append({{Low, Rest.High}, Rest.Owner});
  return Map;
}

AddressMap AddressMap::latestStarts(std::vector<Span> Spans) {
  sortByStart(Spans);
  AddressMap Map;
  for (const Span &Each : Spans)
    Map.append(Each);
  return Map;
}

std::optional<uint64_t> AddressMap::find(uint64_t Address) const {
  auto Found = partition_point(
      Disjoint, [&](const Span &Each) { return Each.Range.High <= Address; });
  if (Found == Disjoint.end() || Found->Range.Low > Address)
    return std::nullopt;
  return Found->Owner;
}

} // namespace fastindex
