#include "lldb/ModuleIndex.h"
#include "lldb/Session.h"
#include "lldb/WaitDisplay.h"

using namespace llvm;

namespace fastindex::plugin {

/// A smaller module is indexed in about the time that a hand-over takes.
static constexpr uint64_t OverlapFromSize = 1 << 20;
static constexpr StringLiteral OwnTableReason =
    "it has its own accelerator table";

ModuleIndex::ModuleIndex(sdk::SymbolFile &File, std::shared_ptr<HeldFile> Held)
    : File(File), Held(std::move(Held)) {
  // Apple's index never calls us. If LLDB ignores the tables, get takes over.
  if (this->Held->info().HasAppleTables)
    leaveToStock(OwnTableReason.str(), /*HasOwnTable=*/true);
}

ModuleIndex::~ModuleIndex() { abandonJob(); }

/// The task owns all that it uses, so nothing has to wait for it.
void ModuleIndex::abandonJob() {
  if (Job)
    Job->Meter.cancel();
  Job.reset();
  Background = Task();
}

void ModuleIndex::leaveToStock(std::string Reason, bool HasOwnTable) {
  abandonJob();
  Status.Answerer = ModuleStatus::Stock;
  Status.Reason = std::move(Reason);
  Status.HasOwnTable = HasOwnTable;
  Status.Outcome.Names.reset();
}

void ModuleIndex::newJob(BuildOptions Options) {
  Options.Lldb = Rules::forLldb(sdk::majorVersion());
  Held->borrowSections();
  Job =
      std::make_shared<BuildJob>(Held, std::move(Options), *session::settings(),
                                 /*MayLoad=*/Damage.empty());
}

void ModuleIndex::startEarly() {
  const sdk::ObjectInfo &Info = Held->info();
  if (!session::settings()->Overlap || !session::lldbPreloads() ||
      Held->dwarfSize() < OverlapFromSize || Held->isRelocatable() ||
      Info.HasAppleTables || Info.HasDebugNames || Info.InDebugMap)
    return;
  Stopwatch Timer;
  newJob({});
  Background = Task::start([Job = Job, Held = Held] {
    Job->advance(nullptr);
    if (Held->hasCompressedSections() && !Job->Meter.cancelled())
      Task::start([Held] { Held->prefetch(); });
  });
  Unreported += Timer.seconds();
  Status.WaitedSeconds += Timer.seconds();
}

void ModuleIndex::noticeStock(StockIndex Real) {
  if (Status.Real)
    return;
  Status.Real = Real;
  Status.Answerer = ModuleStatus::Undecided;
  Status.HasOwnTable = false;
  bool HasRows = any_of(Real.tables(), [](auto Rows) { return !Rows.empty(); });
  if (Real.isIndexed() && !HasRows && !Real.unitBuckets().empty())
    leaveToStock(OwnTableReason.str(), /*HasOwnTable=*/true);
  else if (Real.isIndexed())
    leaveToStock("LLDB indexed it before the plugin was loaded");
  else if (Held->info().InDebugMap)
    leaveToStock("it is an object file of a Mach-O debug map");
}

void ModuleIndex::adopt(BuildOutcome Outcome) {
  Status.Outcome = std::move(Outcome);
  if (Status.Outcome.NothingToIndex)
    return leaveToStock(OwnTableReason.str(), /*HasOwnTable=*/true);
  if (!Status.Outcome.Names)
    return leaveToStock(Status.Outcome.Problem);
  if (Status.Outcome.FromCache) {
    Status.Answerer = ModuleStatus::Cache;
    Status.Reason = "the cache had a fresh index";
    sdk::markLoadedFromCache(File);
    return;
  }
  Status.Answerer = ModuleStatus::Built;
  Status.Reason = !Damage.empty() ? Damage
                  : Held->info().HasDebugNames
                      ? "its accelerator table leaves units out"
                      : "it has no accelerator table";
}

std::shared_ptr<const Index> ModuleIndex::get(StockIndex Real, Wait How) {
  noticeStock(Real);
  if (Status.Answerer != ModuleStatus::Undecided)
    return Status.Outcome.Names;

  Stopwatch Waited;
  if (!Job)
    newJob({{},
            StockIndex::sortedKeys(Real.unitBuckets()),
            StockIndex::sortedKeys(Real.signatureBuckets())});
  Unreported += Waited.seconds();
  {
    WaitDisplay Display(Held->info().ModulePath, Job->Meter,
                        How == Wait::UntilInterrupted);
    Background.finish([&] { Job->Meter.poll(); });
    Job->advance(&File);
  }
  for (auto [Phase, Seconds] : Job->Outcome.Phases)
    Unreported += Seconds;
  if (Job->Outcome.Names || !Job->Meter.cancelled())
    adopt(Job->Outcome);
  Job.reset();
  Background = Task();

  Real.addIndexTime(Unreported);
  Status.Seconds += std::exchange(Unreported, 0);
  Status.WaitedSeconds += Waited.seconds();
  return Status.Outcome.Names;
}

void ModuleIndex::discardDamaged(Error Problem) {
  Damage = toString(std::move(Problem));
  AllGlobals.reset();
  if (Status.Answerer != ModuleStatus::Cache)
    return leaveToStock(Damage);
  Status.Answerer = ModuleStatus::Undecided;
  Status.Outcome = {};
}

} // namespace fastindex::plugin
