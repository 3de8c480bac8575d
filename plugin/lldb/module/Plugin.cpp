#include "lldb/module/Plugin.h"
#include "lldb/module/ModuleState.h"
#include "lldb/symbols/SymbolSearch.h"
#include "lldb/types/TemplateRepair.h"
#include "lldb/units/AbbrevSets.h"

using namespace llvm;

namespace fastindex::plugin {

Plugin::Plugin(const Host &Lldb, Features &Switches, const Settings &Chosen)
    : Shared(Lldb, Switches, Chosen) {}

Plugin::~Plugin() = default;

std::shared_ptr<BorrowedObject> Plugin::borrow(FileHandle File) const {
  return std::make_shared<BorrowedObject>(Shared, File, /*IsSplit=*/false);
}

std::shared_ptr<ModuleState> Plugin::find(FileHandle File) const {
  std::lock_guard Lock(Mutex);
  return Modules.lookup(File).Module;
}

std::shared_ptr<ModuleState> Plugin::add(std::shared_ptr<ModuleState> Module) {
  const ObjectInfo &Info = Module->Object->info();
  std::lock_guard Lock(Mutex);
  Modules[Module->File] = {Arrivals++, Module};
  for (const SectionInfo &Section : Info.Sections)
    if (Module->Object->provides(Section))
      Providers[Section.Handle] = Module->Object;
  erase_if(Rejected, [&](const RejectedFile &Old) {
    return Old.Module->Id == Info.Module->Id;
  });
  return Module;
}

std::shared_ptr<ModuleState> Plugin::findOrAdd(FileHandle File) {
  std::shared_ptr<ModuleState> Known = find(File);
  return Known ? Known
               : add(std::make_shared<ModuleState>(Shared, File, borrow(File)));
}

void Plugin::forEachModule(function_ref<void(ModuleState &)> Visit) {
  std::vector<Entry> All;
  {
    std::lock_guard Lock(Mutex);
    append_range(All, Modules.values());
  }
  std::ranges::sort(All, {}, &Entry::Arrival);
  for (const auto &[Arrival, Module] : All) {
    const ObjectInfo &Info = Module->Object->info();
    std::shared_ptr<const void> Alive = Info.Module->keepAlive();
    if (!Alive)
      continue;
    // LLDB may have dropped the symbol file in favour of another meanwhile.
    std::lock_guard Lock(*Info.ModuleMutex);
    if (find(Module->File) == Module)
      Visit(*Module);
  }
}

void Plugin::fileOpened(FileHandle File) {
  std::shared_ptr<BorrowedObject> Object = borrow(File);
  if (!Object->dwarfSize() || find(File))
    return;
  auto Module = std::make_shared<ModuleState>(Shared, File, std::move(Object));
  bool IsReadable = Module->joinSharedFile();
  add(Module);
  if (IsReadable)
    Module->startEarly();
}

std::shared_ptr<const HostAbbrevs> Plugin::abbreviations(FileHandle File) {
  std::shared_ptr<ModuleState> Module = find(File);
  auto Made = Module ? readAbbrevSets(*Module->Object) : nullptr;
  if (Made)
    Module->status().AbbrevSets = Made->Sets.size();
  return Made;
}

void Plugin::fileRejected(FileHandle File) {
  std::shared_ptr<ModuleState> Module = find(File);
  if (!Module)
    return;
  const ObjectInfo &Info = Module->Object->info();
  std::string Reason = unreadableBecause(Module->status().WhyUnreadable);
  std::lock_guard Lock(Mutex);
  Rejected.push_back({Info.Module, Info.Path, Reason});
}

std::vector<RejectedFile> Plugin::rejectedFiles() {
  std::lock_guard Lock(Mutex);
  erase_if(Rejected,
           [](const RejectedFile &Old) { return Old.Module->isGone(); });
  return Rejected;
}

void Plugin::fileClosed(FileHandle File) {
  // Declared first, so that it is destroyed after the lock is released.
  std::shared_ptr<ModuleState> Module = find(File);
  if (!Module)
    return;
  Module->Object->clock().stopReporting();
  std::lock_guard Lock(Mutex);
  Modules.erase(File);
  for (const SectionInfo &Section : Module->Object->info().Sections)
    if (Module->Object->provides(Section))
      Providers.erase(Section.Handle);
}

bool Plugin::wasSavedToCache(FileHandle File) {
  std::shared_ptr<const CacheWrite> Write;
  if (std::shared_ptr<ModuleState> Module = find(File)) {
    std::lock_guard Lock(Lldb.Objects.moduleMutex(File));
    Module->completeIndex();
    Write = Module->status().Outcome.Cache.Write;
  }
  return Write && Write->problem().empty();
}

std::optional<OwnedBytes> Plugin::sectionContent(SectionHandle Which) {
  std::unique_lock Lock(Mutex);
  std::shared_ptr<BorrowedObject> Object = Providers.lookup(Which);
  Lock.unlock();
  return Object ? Object->contentFor(Which) : std::nullopt;
}

void Plugin::dropOldSymbolTables() {
  SymbolTables.remove_if(
      [](const auto &Old) { return Old.second.Module->isGone(); });
}

CacheOutcome Plugin::fillSymbols(EmptySymtab &Table) {
  SymbolStatus Status =
      Shared.uses(Feature::Symbols)
          ? loadSymbols(Lldb.Pool, Table, *Shared.settings())
          : SymbolStatus{Table.Module, Source::Stock, "feature symbols is off",
                         Table.parse(nullptr)};
  std::lock_guard Lock(Mutex);
  // Seldom, or thousands of modules would take quadratic time.
  if (isPowerOf2_64(SymbolTables.size()))
    dropOldSymbolTables();
  SymbolTables[Table.Module->Id] = Status;
  return Status.From == Source::Stock ? CacheOutcome() : Status.Cache;
}

Expected<std::vector<uint32_t>>
Plugin::searchSymbols(SymtabFunctions &Table, const lookup::Matches &Question) {
  Expected<std::vector<uint32_t>> Found =
      findMatchingFunctions(Lldb.Pool, Table, Question);
  SymbolSearches += bool(Found);
  return Found;
}

std::vector<SymbolStatus> Plugin::symbolTables() {
  std::lock_guard Lock(Mutex);
  dropOldSymbolTables();
  auto All = make_second_range(SymbolTables);
  return {All.begin(), All.end()};
}

void Plugin::indexFound(FileHandle File, IndexHandle Index) {
  std::lock_guard Lock(Lldb.Objects.moduleMutex(File));
  findOrAdd(File)->noticeStock(Index);
}

bool Plugin::preload(FileHandle File, IndexHandle Index) {
  std::lock_guard Lock(Lldb.Objects.moduleMutex(File));
  std::shared_ptr<ModuleState> Module = findOrAdd(File);
  Module->index(Index, ModuleState::Wait::UntilInterrupted);
  return Module->status().Answerer != Source::Stock;
}

bool Plugin::lookUp(FileHandle File, IndexHandle Stock, const Lookup &Question,
                    LookupAnswer Answer) {
  std::unique_lock Lock(Lldb.Objects.moduleMutex(File));
  std::shared_ptr<ModuleState> Module = findOrAdd(File);
  // A lookup that gave up would leave LLDB with a wrong answer for good.
  while (std::shared_ptr<const Index> Names =
             Module->index(Stock, ModuleState::Wait::ToTheEnd)) {
    Expected<StagedRows> Rows = Module->Names.stage(*Names, Question);
    if (!Rows) {
      Module->discardDamaged(Rows.takeError());
      continue;
    }
    ++Module->status().Lookups;
    // The callbacks run under the locks that they would have in stock LLDB.
    if (Module->Names.overlapOrRead(Stock, Rows->tables(), Question)) {
      constexpr size_t AtOnce = 8;
      HostTables Some;
      for (ArrayRef Rest = Rows->tables()[size_t(Table::Types)]; !Rest.empty();
           Rest = Rest.drop_front(std::min(AtOnce, Rest.size()))) {
        Some[size_t(Table::Types)] = Rest.take_front(AtOnce);
        Module->Names.readUnits(Stock, Some);
        Lock.unlock();
        Answer(Some, [] {});
        Lock.lock();
      }
      return true;
    }
    Lock.unlock();
    Answer(Rows->tables(), [&] {
      std::lock_guard Again(Lock);
      Module->Names.readUnits(Stock, Rows->tables());
    });
    return true;
  }
  return false;
}

MovedDwarf *Plugin::movedDwarf(FileHandle File) {
  std::shared_ptr<ModuleState> Module = find(File);
  return Module && Module->Moved && Shared.uses(Feature::MovedDwarf)
             ? &*Module->Moved
             : nullptr;
}

std::optional<IndexHandle> Plugin::indexWithRust(FileHandle File) {
  std::shared_ptr<ModuleState> Module = find(File);
  if (!Module)
    return std::nullopt;
  std::lock_guard Lock(*Module->Object->info().ModuleMutex);
  const ModuleStatus &Status = Module->status();
  return Status.Outcome.Names &&
                 Module->Names.mayHaveRust(*Status.Outcome.Names)
             ? Status.StockIndex
             : std::nullopt;
}

std::vector<std::string> Plugin::rustPaths(FileHandle File, StringRef Typed) {
  std::lock_guard Lock(Lldb.Objects.moduleMutex(File));
  std::shared_ptr<ModuleState> Module = findOrAdd(File);
  std::vector<std::string> Paths;
  if (std::shared_ptr<const Index> Names = Module->status().Outcome.Names)
    if (Error E = RustSearch(*Names).complete(Typed).moveInto(Paths))
      Module->discardDamaged(std::move(E));
  return Paths;
}

void Plugin::needsAddressMap(FileHandle File) {
  if (std::shared_ptr<ModuleState> Module = find(File))
    Module->Addresses.provide();
}

void Plugin::needsUnit(FileHandle File, uint32_t UnitNumber, uint64_t Address) {
  std::shared_ptr<ModuleState> Module = find(File);
  if (!Module || !Module->isOurs())
    return;
  if (std::vector<uint64_t> Listed = Module->Listings.notice(Address);
      !Listed.empty() && Module->status().Answerer != Source::Undecided)
    Module->Lines.readAround(Listed);
  Module->Dies.provide(ArrayRef(UnitNumber));
}

void Plugin::needsLines(FileHandle File, HostUnit Unit) {
  if (std::shared_ptr<ModuleState> Module = find(File);
      Module && Module->isOurs())
    Module->Rows.provide(Unit);
}

void Plugin::needsSplitUnits(FileHandle File) {
  if (std::shared_ptr<ModuleState> Module = find(File)) {
    std::lock_guard Lock(Lldb.Objects.moduleMutex(File));
    Module->linkSplitUnits();
  }
}

void Plugin::fileLoaded(FileHandle File) {
  std::shared_ptr<ModuleState> Module = find(File);
  if (!Module)
    return;
  Module->Dies.noticeProcess();
  // We do not know what else this thread holds. The next lookup will do too.
  if (std::unique_lock Lock(*Module->Object->info().ModuleMutex,
                            std::try_to_lock);
      Lock)
    Module->Dies.keepUp();
}

void Plugin::parseType(TypeParser &Parser) {
  if (!features().uses(Feature::Templates))
    Parser.parse();
  else if (parseRepairingTemplates(Parser))
    ++RepairedClasses;
}

bool Plugin::placeBreakpoint(FileHandle File, LineBreakpoint &Pending) {
  std::shared_ptr<ModuleState> Module = find(File);
  if (!Module)
    return false;
  std::unique_lock Lock(*Module->Object->info().ModuleMutex);
  if (!Module->isOurs())
    return false;
  Expected<lines::Answer> Found = Module->Breakpoints.find(Pending);
  if (Found)
    Module->Listings.add(Found->Locations);
  Lock.unlock();
  Error Problem = Found ? Pending.settle(*Found) : Found.takeError();
  Lock.lock();
  return Module->Breakpoints.record(std::move(Problem));
}

void Plugin::searchLines(FileHandle File, const LineQuery &Query,
                         function_ref<uint64_t(const UnitSet &)> Search,
                         KeptAnswer AnswerOf) {
  std::shared_ptr<ModuleState> Module = find(File);
  if (!Module) {
    Search({});
    return;
  }
  std::unique_lock Lock(*Module->Object->info().ModuleMutex);
  UnitSet Skipped;
  if (Module->isOurs())
    Skipped = Module->Lines.prepare(Query, AnswerOf,
                                    /*IsIndexed=*/Module->status().Answerer !=
                                        Source::Undecided);
  // The search runs under the locks that it would have in stock LLDB.
  Lock.unlock();
  uint64_t TimesSkipped = Search(Skipped);
  Lock.lock();
  Module->status().SkippedUnits += TimesSkipped;
}

} // namespace fastindex::plugin
