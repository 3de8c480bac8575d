#include "lldb/names/StagedRows.h"
#include "fastindex/index/RegexSearch.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace fastindex::plugin {

Error StagedRows::add(const IndexedName &Name, const char *Pooled,
                      TableSet Tables, RowFilter *Filter, Refs How) {
  for (Table Which : AllTables) {
    if (!(Name.Tables & Tables & tableSet(Which)))
      continue;
    SmallVector<Row, 16> Found;
    if (Error E = Names.forEachRow(Name, Which,
                                   [&](const Row &R) { Found.push_back(R); }))
      return E;
    for (const Row &Candidate : Found) {
      bool Keep = true;
      if (Filter)
        if (Error E = Filter->keeps(Names, Candidate).moveInto(Keep))
          return E;
      if (Keep)
        Rows[size_t(Which)].push_back(
            {Pooled,
             HostRef(How == Refs::True || Candidate.Skeleton == Row::NoSkeleton
                         ? Candidate.Ref
                         : Lldb.Indexes.refInDwp(Candidate))});
    }
  }
  return Error::success();
}

Error StagedRows::addName(const char *Pooled, TableSet Tables,
                          RowFilter Filter) {
  if (!Pooled)
    return Error::success();
  Expected<IndexedName> Name = Names.find(Pooled);
  return Name ? add(*Name, Pooled, Tables, &Filter) : Name.takeError();
}

Error StagedRows::addText(const char *Text, TableSet Tables) {
  if (!Text)
    return Error::success();
  Expected<IndexedName> Name = Names.find(Text);
  if (!Name || !(Name->Tables & Tables))
    return Name.takeError();
  return add(*Name, Lldb.Pool.intern(Text), Tables);
}

Error StagedRows::addLinkageNames(ArrayRef<IndexedName> Some,
                                  const char *Alias) {
  for (const IndexedName &Name : Some)
    if (Error E = add(Name, Alias, tableSet(Table::Fullnames)))
      return E;
  return Error::success();
}

Error StagedRows::addMatches(const lookup::Matches &Question) {
  TableSet Tables = Question.Tables;
  if (!Question.IsValid)
    return Error::success();
  // Slow but sure: LLDB matches every row itself.
  if (!Question.IgnoresCase || !Regex(Question.Pattern).isValid())
    return Names.forEachName(Tables, [&](const IndexedName &Name) {
      return add(Name, Lldb.Pool.intern(Name.Text), Tables);
    });

  auto Matches =
      searchNames(Names, Tables, Question.Pattern, *Question.IgnoresCase);
  if (!Matches || Matches->empty())
    return Matches.takeError();
  // LLDB matches each row again, and uses its name for nothing else. So all
  // rows go by the shortest name that matches, and only that one is pooled.
  const char *Shortest =
      Lldb.Pool.intern(min_element(*Matches, [](auto &A, auto &B) {
                         return A.Text.size() < B.Text.size();
                       })->Text);
  for (const IndexedName &Name : *Matches)
    if (Error E = add(Name, Shortest, Tables))
      return E;
  return Error::success();
}

Error StagedRows::addEverything() {
  return Names.forEachName(EveryTable, [&](const IndexedName &Name) {
    return add(Name, Lldb.Pool.intern(Name.Text), EveryTable, nullptr,
               Refs::True);
  });
}

Expected<std::vector<HostRow>> StagedRows::allGlobals(const Index &Names) {
  std::vector<std::vector<DieRef>> ByShard(Index::NumShards);
  if (Error E = parallelTry(
          Index::NumShards, Names.numRows() < 100000 ? 1 : threadLimit(),
          [&](size_t Shard, unsigned) {
            return Names.forEachName(
                Shard, tableSet(Table::Globals), "",
                [&](const IndexedName &Name) {
                  return Names.forEachRow(Name, Table::Globals,
                                          [&](const Row &Found) {
                                            ByShard[Shard].push_back(Found.Ref);
                                          });
                });
          }))
    return E;
  size_t Count = 0;
  for (const std::vector<DieRef> &Refs : ByShard)
    Count += Refs.size();
  std::vector<HostRow> Globals;
  Globals.reserve(Count);
  for (const std::vector<DieRef> &Refs : ByShard)
    for (DieRef Ref : Refs)
      Globals.push_back({nullptr, HostRef(Ref)});
  return Globals;
}

Error StagedRows::addAllGlobals(
    std::shared_ptr<const std::vector<HostRow>> &Kept) {
  if (!Kept) {
    Expected<std::vector<HostRow>> All = allGlobals(Names);
    if (!All)
      return All.takeError();
    Kept = std::make_shared<std::vector<HostRow>>(std::move(*All));
  }
  AllGlobals = Kept;
  return Error::success();
}

HostTables StagedRows::tables() const {
  HostTables Tables;
  copy(Rows, Tables.begin());
  if (AllGlobals)
    Tables[size_t(Table::Globals)] = *AllGlobals;
  return Tables;
}

} // namespace fastindex::plugin
