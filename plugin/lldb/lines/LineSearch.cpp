#include "lldb/lines/LineSearch.h"
#include "fastindex/support/WorkerPool.h"
#include "lldb/lines/NearestLine.h"

using namespace llvm;

namespace fastindex::plugin {

static Expected<LineFilter> makeFilter(BorrowedObject &Object) {
  constexpr SectionKind Needed[] = {SectionKind::Info,      SectionKind::Line,
                                    SectionKind::Types,     SectionKind::Abbrev,
                                    SectionKind::LineStr,   SectionKind::Str,
                                    SectionKind::StrOffsets};
  Object.borrowSections(Needed);
  Expected<Sections> Data = Object.sections(Needed);
  if (!Data)
    return Data.takeError();
  WorkClock::Timer Timer(Object.clock(), WorkClock::Work::LineSearch);
  return LineFilter::create(std::move(*Data),
                            Object.info().FirstCodeAddress == 0);
}

void LineSearch::readLineTables(ArrayRef<UnitHandle> Units) {
  // The first table makes a context that all the others share.
  WorkerGate &Workers = Shared.Lldb.Workers;
  while (!Units.empty() && !HasLineContext)
    Workers.run(File, 1, [&](HostWorker &Worker, size_t) {
      HasLineContext = Worker.parseLineTable(Units.consume_front());
    });
  Workers.run(File, Units.size(), [&](HostWorker &Worker, size_t I) {
    Worker.parseLineTable(Units[I]);
  });
}

void LineSearch::readFunctions(ArrayRef<uint64_t> Addresses) {
  WorkerGate &Workers = Shared.Lldb.Workers;
  if (!Workers.admitsFunctionSearch(Object.info()))
    return;
  // A function that many units emit has its rows in all, and LLDB looks for it
  // in one. No two workers may meet there.
  std::vector<uint64_t> OneInEach;
  for (uint64_t Address : Addresses)
    if (std::optional<UnitHandle> Home =
            Shared.Lldb.Units.unitAt(File, Address);
        Home && WithFunctions.insert(*Home).second)
      OneInEach.push_back(Address);
  // The first makes what the others share: LLVM's view of the sections.
  ArrayRef<uint64_t> All = OneInEach;
  for (ArrayRef<uint64_t> Some :
       {All.take_front(), All.drop_front(!All.empty())})
    Workers.run(File, Some.size(), [&](HostWorker &Worker, size_t I) {
      Worker.findFunctionAt(Some[I]);
    });
}

void LineSearch::readAhead(ArrayRef<HostUnit> Candidates,
                           ArrayRef<UnitLines> Found) {
  std::vector<HostUnit> Units;
  std::vector<uint64_t> Addresses;
  for (const HostUnit &Each : Candidates) {
    const FileLines *Nearest = Found[Each.Number].nearest();
    if (!Nearest || !WithLines.insert(Each.Handle).second)
      continue;
    Units.push_back(Each);
    append_range(Addresses, Nearest->Addresses);
  }
  readUnits(Units, Addresses);
}

void LineSearch::readAround(ArrayRef<uint64_t> Addresses) {
  if (!Shared.uses(Feature::ReadLines) || Object.wasCut())
    return;
  WorkClock::HoldUp Waiting(Object.clock());
  UnitSet Homes;
  for (uint64_t Address : Addresses)
    if (std::optional<UnitHandle> Home =
            Shared.Lldb.Units.unitAt(File, Address))
      Homes.insert(*Home);
  std::vector<HostUnit> Units;
  for (std::optional<HostUnit> Each : Shared.Lldb.Units.compileUnits(File))
    if (Each && Homes.contains(Each->Handle) &&
        WithLines.insert(Each->Handle).second)
      Units.push_back(*Each);
  readUnits(Units, Addresses);
}

void LineSearch::readUnits(ArrayRef<HostUnit> Units,
                           ArrayRef<uint64_t> Addresses) {
  std::vector<uint32_t> Numbers;
  for (const HostUnit &Each : Units)
    Numbers.push_back(Each.Number);
  Dies.provide(Numbers);
  Rows.provide(Units);
  if (Units.size() < 2 || threadLimit() == 1 ||
      !Shared.Lldb.Workers.admitsWorkers(File))
    return;
  std::vector<UnitHandle> LeftToHost;
  for (const HostUnit &Each : Units)
    if (!Shared.Lldb.Units.hasLines(Each.Handle))
      LeftToHost.push_back(Each.Handle);
  readLineTables(LeftToHost);
  readFunctions(Addresses);
}

std::vector<HostUnit> LineSearch::findOutdone(const LineFilter &Lines,
                                              uint32_t Line,
                                              ArrayRef<HostUnit> Candidates,
                                              ArrayRef<UnitLines> Found,
                                              KeptAnswer AnswerOf) {
  std::vector<HostUnit> Outdone = findOutdoneUnits(
      Candidates, Found, [&](HostUnit Of, const FileLines &At) {
        std::optional<uint64_t> Address = AnswerOf(Of.Handle);
        return Address && is_contained(At.Addresses, *Address);
      });
  if (Outdone.empty())
    return {};
  // LLDB also answers with inlined calls on the line, and may give those the
  // path of another file.
  std::atomic<bool> MayCall = false;
  Stopwatch Timer;
  parallelFor(Candidates.size(), [&](size_t I) {
    uint64_t Number = Candidates[I].Number;
    if (!MayCall && Lines.mayCallInline(Number, Found[Number], Line))
      MayCall = true;
  });
  Object.clock().add(WorkClock::Work::LineSearch, Timer.seconds());
  if (MayCall)
    return {};
  std::vector<HostUnit> Sure;
  for (const HostUnit &Each : Outdone) {
    auto IsOwn = [&](uint64_t Address) {
      return Shared.Lldb.Units.unitAt(File, Address) == Each.Handle;
    };
    if (all_of(Found[Each.Number].Files, [&](const FileLines &Own) {
          return all_of(Own.Addresses, IsOwn);
        }))
      Sure.push_back(Each);
  }
  return Sure;
}

UnitSet LineSearch::prepare(const LineQuery &Query, KeptAnswer AnswerOf,
                            bool IsIndexed) {
  if (!Shared.uses(Feature::SkipUnits) && !Shared.uses(Feature::ReadLines))
    return {};
  // LLDB moves the rows of an object file after it has read them.
  if (!Query.InAllUnits || Query.Line == 0 || Object.isRelocatable() ||
      Object.info().InDebugMap)
    return {};
  WorkClock::HoldUp Waiting(Object.clock());
  // Stock may already hold all that it needs from a file that was cut.
  bool MayRead = !Object.wasCut();
  if (MayRead && !std::exchange(HasTried, true))
    Filter = expectedToOptional(makeFilter(Object));
  if (!Filter)
    return {};
  std::vector<std::optional<HostUnit>> Units =
      Shared.Lldb.Units.compileUnits(File);
  ArrayRef<Unit> Ours = Filter->file().units();
  if (Units.size() !=
      Ours.size() - count_if(Ours, std::mem_fn(&Unit::isTypeUnit)))
    return {};

  std::vector<UnitLines> Found(Ours.size());
  if (MayRead) {
    WorkClock::Timer Timer(Object.clock(), WorkClock::Work::LineSearch);
    Found = Filter->search(Query.Path, Query.Line);
  }
  SmallVector<bool, 0> MayMatch = Filter->mayMatch(Query.Path, Query.Line);
  UnitSet Skipped;
  std::vector<HostUnit> Candidates;
  for (const std::optional<HostUnit> &Each : Units) {
    if (!Each || Each->Number >= MayMatch.size())
      AnswerOf = nullptr;
    else if (MayMatch[Each->Number])
      Candidates.push_back(*Each);
    else
      Skipped.insert(Each->Handle);
  }
  if (AnswerOf && !Query.HasColumn && Shared.uses(Feature::SkipUnits) &&
      Shared.uses(Feature::NearestLine)) {
    for (const HostUnit &Each :
         findOutdone(*Filter, Query.Line, Candidates, Found, AnswerOf))
      Skipped.insert(Each.Handle);
    erase_if(Candidates, [&](const HostUnit &Each) {
      return Skipped.contains(Each.Handle);
    });
  }
  if (Shared.uses(Feature::ReadLines) && IsIndexed)
    readAhead(Candidates, Found);
  return Shared.uses(Feature::SkipUnits) ? Skipped : UnitSet();
}

} // namespace fastindex::plugin
