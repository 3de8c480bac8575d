#include "lldb/names/UnitWarmer.h"

using namespace llvm;

namespace fastindex::plugin {

/// A smaller unit is read in less time than it takes to wake a worker.
static constexpr unsigned RegionBits = 16;

/// LLDB links a skeleton to its split unit without a lock.
static bool shareSkeleton(const StockRow &A, const StockRow &B) {
  std::optional<uint32_t> File = A.Ref.ours().file();
  return File && File != DieRef::PackageFile && File == B.Ref.ours().file();
}

void UnitWarmer::warm(IndexHandle Stock, const StockTables &Rows) {
  unsigned Workers = Owner.workersInside(File);
  if (Workers == 1)
    return;
  std::vector<StockRow> Cold;
  for (ArrayRef<StockRow> Staged : Rows)
    for (const StockRow &Row : Staged)
      if (WarmRegions.insert(Row.Ref.ours().bits() >> RegionBits).second)
        Cold.push_back(Row);
  if (Cold.size() < 2)
    return;
  sort(Cold, [](auto &A, auto &B) { return A.Ref.ours() < B.Ref.ours(); });

  // Neighbours often share a unit, so each worker takes a run of them.
  size_t RunSize = divideCeil(Cold.size(), 16 * Workers);
  std::vector<ArrayRef<StockRow>> Runs;
  for (ArrayRef<StockRow> Rest = Cold; !Rest.empty();) {
    size_t Size = std::min(RunSize, Rest.size());
    while (Size < Rest.size() && shareSkeleton(Rest[Size - 1], Rest[Size]))
      ++Size;
    Runs.push_back(Rest.take_front(Size));
    Rest = Rest.drop_front(Size);
  }
  Host &Debugger = Owner.host();
  Debugger.readUnitHeaders(File);
  Owner.parallelInside(File, Runs.size(), [&](size_t I) {
    for (const StockRow &Row : Runs[I])
      Debugger.findDie(Stock, Row);
  });
}

} // namespace fastindex::plugin
