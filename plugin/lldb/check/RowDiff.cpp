#include "lldb/check/RowDiff.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace fastindex::plugin {

/// Stock's rows of one name are adjacent.
static DenseMap<StringRef, ArrayRef<HostRow>>
groupByName(ArrayRef<HostRow> Rows) {
  DenseMap<StringRef, ArrayRef<HostRow>> Groups;
  while (!Rows.empty()) {
    ArrayRef<HostRow> Group = Rows.take_while(
        [&](const HostRow &R) { return R.Name == Rows[0].Name; });
    Groups[Group[0].Name] = Group;
    Rows = Rows.drop_front(Group.size());
  }
  return Groups;
}

Error diffRows(const Index &Ours, const HostTables &Stock,
               function_ref<void(const RowDifference &)> Report) {
  for (Table Which : AllTables) {
    auto Compare = [&](StringRef Name, ArrayRef<DieRef> Mine,
                       ArrayRef<HostRow> Rows) {
      // Both sides are in DIE ref order, so a row out of order shows up too.
      while (!Mine.empty() || !Rows.empty()) {
        DieRef Next =
            Rows.empty() || (!Mine.empty() && Mine[0] < Rows[0].Ref.ours())
                ? Mine[0]
                : Rows[0].Ref.ours();
        size_t InMine =
            Mine.take_while([&](DieRef R) { return R == Next; }).size();
        size_t InStock = Rows.take_while([&](const HostRow &R) {
                               return R.Ref.ours() == Next;
                             })
                             .size();
        if (!InMine || !InStock)
          Report({Which, Name, Next, !InMine});
        Mine = Mine.drop_front(InMine);
        Rows = Rows.drop_front(InStock);
      }
    };
    auto Groups = groupByName(Stock[size_t(Which)]);
    std::vector<DieRef> Mine;
    if (Error E = Ours.forEachName(
            tableSet(Which), [&](const IndexedName &Name) -> Error {
              Mine.clear();
              if (Error E = Ours.forEachRow(Name, Which, [&](const Row &R) {
                    Mine.push_back(R.Ref);
                  }))
                return E;
              Compare(Name.Text, Mine, Groups.lookup(Name.Text));
              Groups.erase(Name.Text);
              return Error::success();
            }))
      return E;
    for (auto [Name, Rows] : Groups)
      Compare(Name, {}, Rows);
  }
  return Error::success();
}

} // namespace fastindex::plugin
