#include "lldb/UnitWarmer.h"
#include "lldb/PrivateMutex.h"

using namespace llvm;

namespace fastindex::plugin {

/// A smaller unit is read in less time than it takes to wake a worker.
static constexpr unsigned RegionBits = 16;

static Word ignoreDie() { return 0; }

void UnitWarmer::resolve(StockIndex Real, StockRow Row) {
  StockTables Rows;
  Rows[size_t(Table::Namespaces)] = Row;
  Real.manual().callStandIn(seam::layout().slotOf(Method::Namespaces),
                            {0, asWord(Row.Name), asWord(ignoreDie)}, Rows);
}

void UnitWarmer::warm(StockIndex Real, const StockTables &Rows) {
  sdk::SymbolFile &File = Real.symbolFile();
  unsigned Workers = workersInside(File);
  if (Workers == 1)
    return;
  std::vector<StockRow> Cold;
  for (ArrayRef<StockRow> Staged : Rows)
    for (const StockRow &Row : Staged)
      if (WarmRegions.insert(Row.Ref.bits() >> RegionBits).second)
        Cold.push_back(Row);
  if (Cold.size() < 2)
    return;
  // What LLDB sets up once for all units is done before the workers start.
  sdk::readUnitHeaders(File);
  // Neighbours often share a unit, so each worker takes a run of them.
  sort(Cold, [](auto &A, auto &B) { return A.Ref.bits() < B.Ref.bits(); });
  size_t Runs = std::min<size_t>(Cold.size(), size_t(16) * Workers);
  parallelInside(File, Runs, [&](size_t Run) {
    for (size_t I = Cold.size() * Run / Runs;
         I < Cold.size() * (Run + 1) / Runs; ++I)
      resolve(Real, Cold[I]);
  });
}

} // namespace fastindex::plugin
