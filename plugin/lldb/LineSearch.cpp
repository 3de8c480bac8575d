#include "lldb/LineSearch.h"
#include "fastindex/support/WorkerPool.h"
#include "lldb/PrivateMutex.h"

using namespace llvm;

namespace fastindex::plugin {

static Expected<LineFilter> makeFilter(HeldFile &Held) {
  Expected<Sections> Data = Held.sectionsWithLines();
  if (!Data)
    return Data.takeError();
  return LineFilter::create(std::move(*Data), Held.info().HasCodeAtZero);
}

void LineSearch::readLineTables(ArrayRef<sdk::CompileUnit *> Units) {
  // The first table makes a context that all the others share.
  while (!Units.empty() && !HasLineContext)
    HasLineContext = sdk::parseLineTable(File, *Units.consume_front());
  parallelInside(File, Units.size(),
                 [&](size_t I) { sdk::parseLineTable(File, *Units[I]); });
}

void LineSearch::readFunctions(ArrayRef<uint64_t> Addresses) {
  // LLDB 19 makes its table of `.debug_ranges` on first use, with no lock.
  bool SharesRanges = sdk::majorVersion() < 20 &&
                      Held.info().Sections[size_t(SectionKind::Ranges)].Handle;
  if (SharesRanges || !HasLineContext)
    return;
  // A function that many units emit has its rows in all, and LLDB looks for it
  // in one. No two workers may meet there.
  std::vector<uint64_t> OneInEach;
  for (uint64_t Address : Addresses)
    if (sdk::CompileUnit *Owner = sdk::unitAt(File, Address);
        Owner && WithFunctions.insert(Owner).second)
      OneInEach.push_back(Address);
  parallelInside(File, OneInEach.size(),
                 [&](size_t I) { sdk::findFunctionAt(File, OneInEach[I]); });
}

void LineSearch::readAhead(const LineFilter &Lines, const sdk::LineQuery &Query,
                           ArrayRef<sdk::CompileUnit *> Candidates) {
  std::vector<std::vector<uint64_t>> Found(Candidates.size());
  parallelFor(Candidates.size(), [&](size_t I) {
    Found[I] =
        Lines.addresses(sdk::unitIndex(*Candidates[I]), Query.Path, Query.Line);
  });
  std::vector<sdk::CompileUnit *> Units;
  std::vector<uint64_t> Addresses;
  for (auto [Each, Own] : zip(Candidates, Found)) {
    if (!Own.empty())
      Units.push_back(Each);
    append_range(Addresses, Own);
  }
  WithLines.insert_range(Units);
  readLineTables(Units);
  readFunctions(Addresses);
}

LineSearch::UnitSet LineSearch::prepare(const sdk::LineQuery &Query,
                                        bool IsIndexed) {
  // LLDB moves the rows of an object file after it has read them.
  if (!Query.InAllUnits || Query.Line == 0 || Held.isRelocatable() ||
      Held.info().InDebugMap)
    return {};
  // Stock may already hold all that it needs from a file that was cut.
  bool MayRead = !Held.wasCut();
  if (MayRead && !std::exchange(HasTried, true))
    Filter = expectedToOptional(makeFilter(Held));
  if (!Filter)
    return {};
  std::vector<sdk::CompileUnit *> Units = sdk::compileUnits(File);
  ArrayRef<Unit> Ours = Filter->file().units();
  if (Units.size() !=
      Ours.size() - count_if(Ours, std::mem_fn(&Unit::isTypeUnit)))
    return {};

  if (MayRead)
    Filter->readRows(Query.Path);
  SmallVector<bool, 0> MayMatch = Filter->mayMatch(Query.Path, Query.Line);
  UnitSet Skipped;
  std::vector<sdk::CompileUnit *> Unread;
  for (sdk::CompileUnit *Each : Units) {
    if (!Each || sdk::unitIndex(*Each) >= MayMatch.size())
      continue;
    if (!MayMatch[sdk::unitIndex(*Each)])
      Skipped.insert(Each);
    else if (!WithLines.contains(Each))
      Unread.push_back(Each);
  }
  if (MayRead && IsIndexed && Unread.size() > 1 && workersInside(File) > 1)
    readAhead(*Filter, Query, Unread);
  return Skipped;
}

} // namespace fastindex::plugin
