#include "lines/Hit.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace fastindex::lines {

static uint64_t positionOf(uint32_t Line, uint16_t Column) {
  return uint64_t(Line) << 16 | Column;
}

static uint64_t positionOf(const Hit &Each) {
  return positionOf(Each.Line, Each.Column);
}

static void sortAsHost(std::vector<Hit> &Hits, const SearchHost &Host,
                       function_ref<uint64_t(const Hit &)> KeyOf) {
  std::vector<SortItem> Items;
  for (auto [Index, Each] : enumerate(Hits))
    Items.push_back({KeyOf(Each), Index});
  Host.Sort(Items);
  std::vector<Hit> Sorted;
  for (const SortItem &Each : Items)
    Sorted.push_back(Hits[Each.Index]);
  Hits = std::move(Sorted);
}

/// LLDB means to take the hits in the file of the first. But it compares with
/// whichever hit is first at the time, and its partition replaces that one. So
/// a group can mix two files, and the same steps must be taken here.
static std::vector<Hit> takeGroup(std::vector<Hit> &Hits) {
  auto Begin = std::partition(Hits.begin(), Hits.end(), [&](const Hit &Each) {
    return Each.File != Hits.front().File && *Each.File != *Hits.front().File;
  });
  std::vector<Hit> Group(Begin, Hits.end());
  Hits.erase(Begin, Hits.end());
  return Group;
}

std::vector<Hit> chooseHits(std::vector<Hit> Hits, const Query &Asked,
                            const SearchHost &Host) {
  std::vector<Hit> Chosen;
  while (!Hits.empty()) {
    std::vector<Hit> Group = takeGroup(Hits);
    if (Asked.Column) {
      erase_if(Group, [&](const Hit &Each) {
        return positionOf(Each) > positionOf(Asked.Line, Asked.Column);
      });
      sortAsHost(Group, Host, [](const Hit &Each) { return positionOf(Each); });
      while (!Group.empty() &&
             positionOf(Group.back()) != positionOf(Group.front()))
        Group.pop_back();
    } else {
      uint32_t Nearest = std::ranges::min(Group, {}, &Hit::Line).Line;
      erase_if(Group, [&](const Hit &Each) { return Each.Line != Nearest; });
    }
    sortAsHost(Group, Host, std::mem_fn(&Hit::Address));
    DenseSet<uint64_t> Taken;
    copy_if(Group, std::back_inserter(Chosen),
            [&](const Hit &Each) { return Taken.insert(Each.Block).second; });
  }
  return Chosen;
}

} // namespace fastindex::lines
