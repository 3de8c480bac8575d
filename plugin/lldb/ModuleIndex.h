#ifndef FASTINDEX_PLUGIN_LLDB_MODULEINDEX_H
#define FASTINDEX_PLUGIN_LLDB_MODULEINDEX_H

#include "lldb/BuildJob.h"
#include "lldb/LineSearch.h"
#include "lldb/UnitWarmer.h"

namespace fastindex::plugin {

struct ModuleStatus {
  enum Source : uint8_t { Undecided, Built, Cache, Stock };

  Source Answerer = Undecided;
  std::string Reason;
  /// Left to stock for a reason that `status --check` accepts.
  bool HasOwnTable = false;
  BuildOutcome Outcome;
  /// The wall time of our work, and how much of it held LLDB up.
  double Seconds = 0, WaitedSeconds = 0;
  uint64_t Lookups = 0;
  /// By the searches for breakpoints on a file and line, in sum.
  uint64_t SkippedUnits = 0;
  std::optional<StockIndex> Real;
};

/// What the plugin keeps for one DWARF symbol file. LLDB's module mutex guards
/// it; only the constant members may be used without.
class ModuleIndex {
public:
  ModuleIndex(sdk::SymbolFile &File, std::shared_ptr<HeldFile> Held);
  ~ModuleIndex();

  /// Begins on a pool thread, while LLDB does its own serial work.
  void startEarly();

  enum class Wait : uint8_t { ToTheEnd, UntilInterrupted };
  /// Our index, made if need be. Null if the module is left to stock, or if
  /// the build was interrupted, after which the next call starts again.
  std::shared_ptr<const Index> get(StockIndex Real, Wait How);
  /// Records that LLDB has already built its own index, if it has.
  void noticeStock(StockIndex Real);
  /// The next call of get builds again, and replaces the cache file.
  void discardDamaged(llvm::Error Damage);

  ModuleStatus &status() { return Status; }
  /// Every row of the globals; LLDB picks those of one unit.
  std::shared_ptr<const std::vector<StockRow>> AllGlobals;
  UnitWarmer Warmer;

  sdk::SymbolFile &File;
  const std::shared_ptr<HeldFile> Held;
  LineSearch Lines{File, *Held};

private:
  void abandonJob();
  void leaveToStock(std::string Reason, bool HasOwnTable = false);
  void newJob(BuildOptions Options);
  void adopt(BuildOutcome Outcome);

  ModuleStatus Status;
  std::shared_ptr<BuildJob> Job;
  Task Background;
  std::string Damage;
  /// Work that LLDB's statistics do not have yet.
  double Unreported = 0;
};

} // namespace fastindex::plugin

#endif
