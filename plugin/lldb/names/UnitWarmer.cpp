#include "lldb/names/UnitWarmer.h"
#include "fastindex/support/WorkerPool.h"

using namespace llvm;

namespace fastindex::plugin {

/// A smaller unit is read in less time than it takes to wake a worker.
static constexpr unsigned RegionBits = 16;

/// LLDB links a skeleton to its split unit without a lock.
static bool shareSkeleton(const HostRow &A, const HostRow &B) {
  std::optional<uint32_t> File = A.Ref.ours().file();
  return File && File != DieRef::PackageFile && File == B.Ref.ours().file();
}

void UnitWarmer::warm(IndexHandle Stock, const HostTables &Rows) {
  unsigned Workers = threadLimit();
  if (Workers == 1 || !Shared.Lldb.Workers.admitsWorkers(File))
    return;
  std::vector<HostRow> Cold;
  for (ArrayRef<HostRow> Staged : Rows)
    for (const HostRow &Row : Staged)
      if (WarmRegions.insert(Row.Ref.ours().bits() >> RegionBits).second)
        Cold.push_back(Row);
  if (Cold.size() < 2)
    return;
  Warmed += Cold.size();
  sort(Cold, [](auto &A, auto &B) { return A.Ref.ours() < B.Ref.ours(); });

  // Neighbours often share a unit, so each worker takes a run of them.
  size_t RunSize = divideCeil(Cold.size(), 16 * Workers);
  std::vector<ArrayRef<HostRow>> Runs;
  for (ArrayRef<HostRow> Rest = Cold; !Rest.empty();) {
    size_t Size = std::min(RunSize, Rest.size());
    while (Size < Rest.size() && shareSkeleton(Rest[Size - 1], Rest[Size]))
      ++Size;
    Runs.push_back(Rest.take_front(Size));
    Rest = Rest.drop_front(Size);
  }
  Shared.Lldb.Workers.run(File, Runs.size(), [&](HostWorker &Worker, size_t I) {
    for (const HostRow &Row : Runs[I])
      Worker.findDie(Stock, Row);
  });
}

} // namespace fastindex::plugin
