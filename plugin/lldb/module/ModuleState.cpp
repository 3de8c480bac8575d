#include "lldb/module/ModuleState.h"
#include "lldb/module/WaitDisplay.h"

using namespace llvm;

namespace fastindex::plugin {

/// A smaller module is indexed in about the time that a hand-over takes.
static constexpr uint64_t OverlapFromSize = 1 << 20;
static constexpr StringLiteral OwnTableReason =
    "it has its own accelerator table";

std::string unreadableBecause(const std::string &Why) {
  return "LLDB cannot read its DWARF" + (Why.empty() ? "" : ": " + Why);
}

ModuleState::ModuleState(Context &Shared, FileHandle File,
                         std::shared_ptr<BorrowedObject> Borrowed)
    : Shared(Shared), File(File), Object(std::move(Borrowed)) {
  Object->clock().reportTo(Shared.Lldb.Counters, File);
  // These indexes never call us. If LLDB ignores the tables, ours takes over.
  const ObjectInfo &Info = Object->info();
  if (Info.HasAppleTables ||
      (Info.HasDebugNames && !Shared.uses(Feature::DebugNames)))
    leaveToStock(OwnTableReason.str(), /*HasOwnTable=*/true);
}

void ModuleState::leaveToStock(std::string Reason, bool HasOwnTable) {
  Job.reset();
  Status.Answerer = Source::Stock;
  Status.Reason = std::move(Reason);
  Status.HasOwnTable = HasOwnTable;
  Status.Outcome.Names.reset();
}

void ModuleState::newJob(BuildOptions Options) {
  Options.Lldb = Shared.Lldb.Indexes.rules();
  Options.OnLateWork = [Object = Object](double Seconds) {
    Object->clock().add(WorkClock::Work::LateNames, Seconds);
  };
  Object->borrowSections();
  Job = std::make_unique<IndexJob>(
      Shared, File, Object,
      IndexRequest{std::move(Options), *Shared.settings(),
                   Damage.empty() ? IndexRequest::Reuse::IfFresh
                                  : IndexRequest::Reuse::Never});
}

double ModuleState::setUpIndex(function_ref<void()> Work) {
  WorkClock::HoldUp Waiting(Object->clock());
  Stopwatch Timer;
  Work();
  double Seconds = Timer.seconds();
  Object->clock().add(WorkClock::Work::Index, Seconds);
  Status.WaitedSeconds += Seconds;
  return Seconds;
}

bool ModuleState::joinSharedFile() {
  const ObjectInfo &Info = Object->info();
  if (!Info.NamesSharedFile || Object->isRelocatable())
    return true;
  if (!Shared.uses(Feature::SharedDwarf)) {
    Status.WhyUnreadable =
        "it needs the shared file of dwz -m, and feature shared-dwarf is off";
    return false;
  }
  Status.JoinSeconds = setUpIndex([&] {
    DebugSearch Search = Shared.Lldb.User.debugFilePlaces();
    Search.ProgramPath = Info.ModulePath;
    Status.WhyUnreadable = toString(Object->joinSharedFile(File, Search));
    if (const std::optional<JoinedDwarf> &Joined = Object->joined())
      if (auto Declared =
              expectedToOptional(Declarations::create(Joined->Data)))
        Moved = {std::move(*Declared), Joined->InlineNamespaces};
  });
  if (!Status.WhyUnreadable.empty())
    Shared.Lldb.User.warn(Status.WhyUnreadable);
  return Status.WhyUnreadable.empty();
}

void ModuleState::startEarly() {
  const ObjectInfo &Info = Object->info();
  if (!Shared.uses(Feature::Overlap) || !Shared.Lldb.User.preloads() ||
      Object->dwarfSize() < OverlapFromSize || Object->isRelocatable() ||
      Info.HasAppleTables || Info.InDebugMap)
    return;
  setUpIndex([&] {
    if (!Info.HasDebugNames) {
      newJob({});
      Job->runInBackground();
    }
    Addresses.startEarly();
  });
}

void ModuleState::noticeStock(IndexHandle Stock) {
  if (Status.StockIndex)
    return;
  Status.StockIndex = Stock;
  Object->clock().reportTo(Stock);
  Status.Answerer = Source::Undecided;
  Status.HasOwnTable = false;
  IndexState State = Shared.Lldb.Indexes.inspect(Stock);
  bool HasRows = any_of(State.Tables, [](auto Rows) { return !Rows.empty(); });
  // Since 23, LLDB takes such a file, and finds no name or type that is shared.
  if (!Status.WhyUnreadable.empty())
    leaveToStock(unreadableBecause(Status.WhyUnreadable));
  else if (!State.CoveredUnits.empty() &&
           ((State.IsIndexed && !HasRows) || !Shared.uses(Feature::DebugNames)))
    leaveToStock(OwnTableReason.str(), /*HasOwnTable=*/true);
  else if (State.IsIndexed)
    leaveToStock("LLDB indexed it before the plugin was loaded");
  else if (Object->info().InDebugMap)
    leaveToStock("it is an object file of a Mach-O debug map");
}

void ModuleState::adopt(IndexJob::Result Made) {
  Status.Outcome = std::move(Made.Obtained);
  Status.Cpu = Made.Cpu;
  Unlinked = std::move(Made.Unlinked);
  if (!Made.Problem.empty())
    return leaveToStock(Made.Problem);
  if (!Status.Outcome.Names)
    return leaveToStock(OwnTableReason.str(), /*HasOwnTable=*/true);
  if (Status.Outcome.Cache.WasLoaded) {
    Status.Answerer = Source::Cache;
    Status.Reason = "the cache had a fresh index";
    Shared.Lldb.Counters.markLoadedFromCache(File);
    return;
  }
  Status.Answerer = Source::Built;
  Status.Reason = !Damage.empty() ? Damage
                  : Object->info().HasDebugNames
                      ? "its accelerator table leaves units out"
                      : "it has no accelerator table";
}

std::shared_ptr<const Index> ModuleState::index(IndexHandle Stock, Wait How) {
  noticeStock(Stock);
  if (Status.Answerer != Source::Undecided)
    return Status.Outcome.Names;

  if (!Job)
    setUpIndex([&] {
      IndexState State = Shared.Lldb.Indexes.inspect(Stock);
      newJob({{}, State.CoveredUnits, State.CoveredSignatures});
    });
  WorkClock::HoldUp Waiting(Object->clock());
  Stopwatch Waited;
  IndexJob::Result Made;
  {
    WaitDisplay Display(
        Shared.Lldb.User, Object->info().ModulePath, Job->meter(),
        How == Wait::UntilInterrupted && Shared.uses(Feature::Interrupt));
    Made = Job->finish();
  }
  // The clock has that phase already: each section is timed as it is inflated.
  erase_if(Made.Obtained.Phases,
           [](auto Phase) { return Phase.first == "sections"; });
  for (auto [Phase, Seconds] : Made.Obtained.Phases)
    Object->clock().add(WorkClock::Work::Index, Seconds);
  if (Made.Obtained.Names || !Job->meter().cancelled())
    adopt(std::move(Made));
  Job.reset();

  Status.WaitedSeconds += Waited.seconds();
  return Status.Outcome.Names;
}

void ModuleState::completeIndex() {
  if (Status.Answerer != Source::Built)
    return;
  const Index &Made = *Status.Outcome.Names;
  // The next lookup meets the same damage, and deals with it.
  for (auto [Number, Part] : enumerate(Made.parts()))
    consumeError(Made.storage().verify(Number, 0, Part.size()));
}

void ModuleState::linkSplitUnits() {
  for (uint32_t Unit : std::exchange(Unlinked, {}))
    Shared.Lldb.Splits.link(File, Unit);
}

void ModuleState::discardDamaged(Error Problem) {
  Damage = toString(std::move(Problem));
  Names.forgetIndex();
  if (Status.Answerer != Source::Cache)
    return leaveToStock(Damage);
  Status.Answerer = Source::Undecided;
  Status.Outcome = {};
}

} // namespace fastindex::plugin
