#ifndef FASTINDEX_PLUGIN_LLDB_BUILDJOB_H
#define FASTINDEX_PLUGIN_LLDB_BUILDJOB_H

#include "fastindex/cache/CacheEntry.h"
#include "fastindex/support/WorkerPool.h"
#include "lldb/SplitFinder.h"

namespace fastindex::plugin {

/// A cache file that is being written.
struct CacheWrite {
  Task Writer;
  /// Empty for success. Set once the writer is done.
  std::string Problem;
};

/// Waits for every cache write of this process.
void finishCacheWrites();

struct BuildOutcome {
  /// Null if the module is left to stock, for the reason in Problem.
  std::shared_ptr<const Index> Names;
  std::string Problem;
  bool FromCache = false;
  /// An accelerator table covers every unit.
  bool NothingToIndex = false;
  /// The file, or why there is none.
  std::string CacheFile, NoCacheBecause;
  std::shared_ptr<CacheWrite> Write;
  /// Wall time, in the order of the work.
  std::vector<std::pair<llvm::StringRef, double>> Phases;
  CpuSeconds Cpu;
};

/// Gets one module's index, from the cache or by building it. The job can begin
/// on a pool thread, where it must not call LLDB, and go on from where it had
/// to stop on LLDB's own thread.
class BuildJob {
public:
  BuildJob(std::shared_ptr<HeldFile> File, BuildOptions Options,
           Settings Chosen, bool MayLoad);

  /// Runs to the end or, without \p Lldb, until it needs that.
  void advance(sdk::SymbolFile *Lldb);
  bool done() const { return Done; }

  Progress Meter;
  BuildOutcome Outcome;

private:
  llvm::Error run();
  llvm::Expected<SplitFiles> locate(llvm::ArrayRef<SplitRef> Refs);
  llvm::Error tryCache();
  void disableCache(llvm::Error Why);
  void startCacheWrite();
  void endPhase(llvm::StringRef Name);

  std::shared_ptr<HeldFile> File;
  BuildOptions Options;
  Settings Chosen;
  bool MayLoad, TriedCache = false, Done = false;
  sdk::SymbolFile *Lldb = nullptr;
  std::optional<CacheEntry> Entry;
  /// Set if the package on disk is not the one that LLDB holds.
  std::string PackageProblem;
  std::optional<IndexBuilder> Builder;
  Stopwatch Phase;
};

} // namespace fastindex::plugin

#endif
