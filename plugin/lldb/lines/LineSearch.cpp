#include "lldb/lines/LineSearch.h"
#include "fastindex/support/WorkerPool.h"

using namespace llvm;

namespace fastindex::plugin {

static Expected<LineFilter> makeFilter(BorrowedObject &Object) {
  constexpr SectionKind Needed[] = {SectionKind::Info, SectionKind::Line,
                                    SectionKind::Types, SectionKind::Abbrev,
                                    SectionKind::LineStr};
  Object.borrowSections(Needed);
  Expected<Sections> Data = Object.sections(Needed);
  if (!Data)
    return Data.takeError();
  return LineFilter::create(std::move(*Data),
                            Object.info().FirstCodeAddress == 0);
}

void LineSearch::readLineTables(ArrayRef<UnitHandle> Units) {
  Host &Debugger = Owner.host();
  // The first table makes a context that all the others share.
  while (!Units.empty() && !HasLineContext)
    HasLineContext = Debugger.parseLineTable(File, Units.consume_front());
  Owner.parallelInside(File, Units.size(), [&](size_t I) {
    Debugger.parseLineTable(File, Units[I]);
  });
}

void LineSearch::readFunctions(ArrayRef<uint64_t> Addresses) {
  Host &Debugger = Owner.host();
  if (!HasLineContext ||
      (Object.info()[SectionKind::Ranges] && !Debugger.guardsRanges()))
    return;
  // A function that many units emit has its rows in all, and LLDB looks for it
  // in one. No two workers may meet there.
  std::vector<uint64_t> OneInEach;
  for (uint64_t Address : Addresses)
    if (std::optional<UnitHandle> Home = Debugger.unitAt(File, Address);
        Home && WithFunctions.insert(*Home).second)
      OneInEach.push_back(Address);
  Debugger.readUnitHeaders(File);
  Owner.parallelInside(File, OneInEach.size(), [&](size_t I) {
    Debugger.findFunctionAt(File, OneInEach[I]);
  });
}

void LineSearch::readAhead(const LineFilter &Lines, const LineQuery &Query,
                           ArrayRef<HostUnit> Candidates) {
  std::vector<std::vector<uint64_t>> Found(Candidates.size());
  parallelFor(Candidates.size(), [&](size_t I) {
    Found[I] = Lines.addresses(Candidates[I].Number, Query.Path, Query.Line);
  });
  std::vector<UnitHandle> Units;
  std::vector<uint64_t> Addresses;
  for (auto [Each, Own] : zip(Candidates, Found)) {
    if (!Own.empty())
      Units.push_back(Each.Handle);
    append_range(Addresses, Own);
  }
  WithLines.insert_range(Units);
  readLineTables(Units);
  readFunctions(Addresses);
}

UnitSet LineSearch::prepare(const LineQuery &Query, bool IsIndexed) {
  if (!Owner.uses(Feature::SkipUnits) && !Owner.uses(Feature::ReadLines))
    return {};
  // LLDB moves the rows of an object file after it has read them.
  if (!Query.InAllUnits || Query.Line == 0 || Object.isRelocatable() ||
      Object.info().InDebugMap)
    return {};
  // Stock may already hold all that it needs from a file that was cut.
  bool MayRead = !Object.wasCut();
  if (MayRead && !std::exchange(HasTried, true))
    Filter = expectedToOptional(makeFilter(Object));
  if (!Filter)
    return {};
  std::vector<std::optional<HostUnit>> Units = Owner.host().compileUnits(File);
  ArrayRef<Unit> Ours = Filter->file().units();
  if (Units.size() !=
      Ours.size() - count_if(Ours, std::mem_fn(&Unit::isTypeUnit)))
    return {};

  if (MayRead)
    Filter->readRows(Query.Path);
  SmallVector<bool, 0> MayMatch = Filter->mayMatch(Query.Path, Query.Line);
  UnitSet Skipped;
  std::vector<HostUnit> Unread;
  for (const std::optional<HostUnit> &Each : Units) {
    if (!Each || Each->Number >= MayMatch.size())
      continue;
    if (!MayMatch[Each->Number])
      Skipped.insert(Each->Handle);
    else if (!WithLines.contains(Each->Handle))
      Unread.push_back(*Each);
  }
  if (Owner.uses(Feature::ReadLines) && MayRead && IsIndexed &&
      Unread.size() > 1 && Owner.workersInside(File) > 1)
    readAhead(*Filter, Query, Unread);
  return Owner.uses(Feature::SkipUnits) ? Skipped : UnitSet();
}

} // namespace fastindex::plugin
