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

void LineSearch::readLineTables(sdk::SymbolFile &File,
                                ArrayRef<sdk::CompileUnit *> Units) {
  // The first table makes a context that all the others share.
  while (!Units.empty() && !HasLineContext)
    HasLineContext = sdk::parseLineTable(File, *Units.consume_front());
  parallelInside(File, Units.size(),
                 [&](size_t I) { sdk::parseLineTable(File, *Units[I]); });
}

void LineSearch::readFunctions(sdk::SymbolFile &File, const LineFilter &Lines,
                               const sdk::LineQuery &Query,
                               ArrayRef<sdk::CompileUnit *> Units) {
  std::vector<std::vector<uint64_t>> Rows(Units.size());
  parallelFor(Units.size(), [&](size_t I) {
    Rows[I] =
        Lines.addresses(sdk::unitIndex(*Units[I]), Query.Path, Query.Line);
  });
  // A function that many units emit has its rows in all, and LLDB looks for it
  // in one. No two workers may meet there.
  std::vector<uint64_t> OneInEach;
  for (ArrayRef<uint64_t> Addresses : Rows)
    for (uint64_t Address : Addresses)
      if (sdk::CompileUnit *Owner = sdk::unitAt(File, Address);
          Owner && WithFunctions.insert(Owner).second)
        OneInEach.push_back(Address);
  parallelInside(File, OneInEach.size(),
                 [&](size_t I) { sdk::findFunctionAt(File, OneInEach[I]); });
}

LineSearch::UnitSet LineSearch::prepare(sdk::SymbolFile &File, HeldFile &Held,
                                        const sdk::LineQuery &Query,
                                        bool IsIndexed) {
  // LLDB moves the rows of an object file after it has read them.
  if (!Query.InAllUnits || Query.Line == 0 || Held.isRelocatable() ||
      Held.info().InDebugMap)
    return {};
  if (!std::exchange(HasTried, true))
    Filter = expectedToOptional(makeFilter(Held));
  if (!Filter)
    return {};
  std::vector<sdk::CompileUnit *> Units = sdk::compileUnits(File);
  ArrayRef<Unit> Ours = Filter->file().units();
  if (Units.size() !=
      Ours.size() - count_if(Ours, std::mem_fn(&Unit::isTypeUnit)))
    return {};

  std::vector<LineMatch> Matches = Filter->match(Query.Path, Query.Line);
  UnitSet Skipped;
  std::vector<sdk::CompileUnit *> Cold;
  for (sdk::CompileUnit *Each : Units) {
    if (!Each || sdk::unitIndex(*Each) >= Matches.size())
      continue;
    LineMatch Match = Matches[sdk::unitIndex(*Each)];
    if (Match == LineMatch::None)
      Skipped.insert(Each);
    else if (Match == LineMatch::Likely && WithLines.insert(Each).second)
      Cold.push_back(Each);
  }
  if (Cold.size() < 2 || workersInside(File) == 1)
    return Skipped;
  readLineTables(File, Cold);
  // LLDB 19 makes its table of `.debug_ranges` on first use, with no lock.
  bool SharesRanges = sdk::majorVersion() < 20 &&
                      Held.info().Sections[size_t(SectionKind::Ranges)].Handle;
  if (IsIndexed && HasLineContext && !SharesRanges)
    readFunctions(File, *Filter, Query, Cold);
  return Skipped;
}

} // namespace fastindex::plugin
