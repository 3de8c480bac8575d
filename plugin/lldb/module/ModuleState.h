#ifndef FASTINDEX_PLUGIN_LLDB_MODULE_MODULESTATE_H
#define FASTINDEX_PLUGIN_LLDB_MODULE_MODULESTATE_H

#include "lldb/lines/LineBreakpoints.h"
#include "lldb/lines/LineSearch.h"
#include "lldb/lines/ListingWatch.h"
#include "lldb/module/IndexJob.h"
#include "lldb/names/NameSearch.h"
#include "lldb/units/AddressMap.h"

namespace fastindex::plugin {

struct ModuleStatus {
  Source Answerer = Source::Undecided;
  std::string Reason;
  /// Why it lacks the shared file of `dwz -m`, if it does.
  std::string WhyUnreadable;
  /// Left to stock for a reason that `status --check` accepts.
  bool HasOwnTable = false;
  ObtainedIndex Outcome;
  CpuSeconds Cpu;
  /// How long LLDB waited for the index, and the join of a shared file.
  double WaitedSeconds = 0, JoinSeconds = 0;
  uint64_t Lookups = 0, AbbrevSets = 0;
  /// By the searches for breakpoints on a file and line, in sum.
  uint64_t SkippedUnits = 0;
  std::optional<IndexHandle> StockIndex;
};

std::string unreadableBecause(const std::string &Why);

/// What the plugin keeps for one DWARF symbol file. LLDB's module mutex guards
/// it; only the constant members may be used without.
class ModuleState {
public:
  ModuleState(Context &Shared, FileHandle File,
              std::shared_ptr<BorrowedObject> Object);

  /// Call it before the host reads a section. False if it failed.
  bool joinSharedFile();
  /// Begins on a pool thread, while LLDB does its own serial work.
  void startEarly();

  enum class Wait : uint8_t { ToTheEnd, UntilInterrupted };
  /// Our index, made if need be. Null if the module is left to stock, or if
  /// the build was interrupted, after which the next call starts again.
  std::shared_ptr<const Index> index(IndexHandle Stock, Wait How);
  /// Records that LLDB has already built its own index, if it has.
  void noticeStock(IndexHandle Stock);
  /// The next call of index builds again, and replaces the cache file.
  void discardDamaged(llvm::Error Damage);

  /// Waits for the work that a new index has left to the background, so that a
  /// report counts it.
  void completeIndex();

  /// Has LLDB link the units of a DWP that no lookup has needed yet. Stock
  /// links them all while it indexes, and reports one without a link as an
  /// error.
  void linkSplitUnits();

  /// Not left to stock, but for its own table of names.
  bool isOurs() const {
    return Status.Answerer != Source::Stock || Status.HasOwnTable;
  }
  ModuleStatus &status() { return Status; }

  Context &Shared;
  const FileHandle File;
  const std::shared_ptr<BorrowedObject> Object;
  DieTables Dies{Shared, File, Object,
                 [this] { Names.gatherGlobalsAhead(status().Outcome.Names); }};
  NameSearch Names{Shared, File, *Object, Dies};
  LineTables Rows{Shared, File, *Object};
  LineBreakpoints Breakpoints{Shared, File, *Object};
  ListingWatch Listings;
  LineSearch Lines{Shared, File, *Object, Dies, Rows};
  AddressMap Addresses{Shared, File, Object};
  /// Set before any other thread knows the file.
  std::optional<MovedDwarf> Moved;

private:
  void leaveToStock(std::string Reason, bool HasOwnTable = false);
  void newJob(BuildOptions Options);
  /// Runs \p Work for the index, on LLDB's thread, and gives its time.
  double setUpIndex(llvm::function_ref<void()> Work);
  void adopt(IndexJob::Result Made);

  ModuleStatus Status;
  std::unique_ptr<IndexJob> Job;
  std::string Damage;
  std::vector<uint32_t> Unlinked;
};

} // namespace fastindex::plugin

#endif
