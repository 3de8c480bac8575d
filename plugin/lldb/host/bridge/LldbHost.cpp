#include "lldb/host/LldbHost.h"
#include "fastindex/support/Text.h"
#include "lldb/API/SBModule.h"
#include "lldb/API/SBStringList.h"
#include "lldb/API/SBTarget.h"
#include "lldb/API/SBValueList.h"
#include "lldb/host/PrivateMutex.h"
#include "lldb/host/SdkAddresses.h"
#include "lldb/host/SdkBreakpoints.h"
#include "lldb/host/SdkDebugger.h"
#include "lldb/host/SdkLines.h"
#include "lldb/host/SdkSymbols.h"
#include "lldb/host/StockIndex.h"
#include "lldb/host/StockUnits.h"
#include "support/Chunks.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex::plugin {

static sdk::SymbolFile &real(FileHandle File) {
  return *asPointer<sdk::SymbolFile>(Word(File));
}

static sdk::CompileUnit &real(UnitHandle Unit) {
  return *asPointer<sdk::CompileUnit>(Word(Unit));
}

bool LldbHost::addDebugger(lldb::SBDebugger &Debugger) {
  lldb::user_id_t Id = Debugger.GetID();
  std::lock_guard Lock(Mutex);
  if (is_contained(DebuggerIds, Id))
    return false;
  DebuggerIds.push_back(Id);
  return true;
}

std::vector<lldb::SBDebugger> LldbHost::liveDebuggers() {
  std::unique_lock Lock(Mutex);
  std::vector<lldb::user_id_t> Ids = DebuggerIds;
  Lock.unlock();
  std::vector<lldb::SBDebugger> Alive;
  for (lldb::user_id_t Id : Ids)
    if (auto Debugger = lldb::SBDebugger::FindDebuggerWithID(int(Id)))
      Alive.push_back(Debugger);
  return Alive;
}

Error LldbHost::watchSettings(lldb::SBDebugger &Debugger) {
  for (auto [Reader, Setting] :
       {std::pair{&LoadsOnDemand, "symbols.load-on-demand"},
        {&PreloadsSymbols, "target.preload-symbols"}}) {
    *Reader = sdk::findSwitch(Debugger, Setting);
    if (!*Reader)
      return createStringError("LLDB has no setting %s", Setting);
  }
  // The other is a target's, and the SB API would show the selected one's.
  lldb::SBStringList Shown = lldb::SBDebugger::GetInternalVariableValue(
      "symbols.load-on-demand", Debugger.GetInstanceName());
  if (StringRef(Shown.GetStringAtIndex(0)) == toStringRef(LoadsOnDemand()))
    return Error::success();
  PreloadsSymbols = nullptr;
  return createStringError("a setting has its value elsewhere");
}

Error LldbHost::watchSearchPaths(lldb::SBDebugger &Debugger) {
  constexpr const char *Setting = "target.debug-file-search-paths";
  SearchPaths = sdk::findPaths(Debugger, Setting);
  return SearchPaths ? Error::success()
                     : createStringError("LLDB has no setting %s", Setting);
}

void LldbHost::findIndexes(lldb::SBDebugger &Debugger, Hooks &Target) {
  seam::Intercept Listener([&](const Call &C) -> Word {
    if (!C.isOnIndex() || seam::layout().Slots[C.Slot] == Method::Destructor)
      return C.forward();
    if (C.Of == Class::ManualIndex ||
        Target.features().trusts(Feature::DebugNames)) {
      StockIndex Real(C.Of, C.Args[0]);
      Target.indexFound(sdk::handleOf(Real.symbolFile()), Real.handle());
    }
    return 0;
  });
  for (uint32_t T = 0; T < Debugger.GetNumTargets(); ++T) {
    lldb::SBTarget Each = Debugger.GetTargetAtIndex(T);
    for (uint32_t M = 0; M < Each.GetNumModules(); ++M)
      Each.GetModuleAtIndex(M).FindGlobalVariables(Each, "fastindex", 1);
  }
}

Rules LldbHost::indexRules() const {
  return Rules::forLldb(seam::layout().Major);
}

bool LldbHost::preloads() const {
  return PreloadsSymbols && PreloadsSymbols() && !LoadsOnDemand();
}

AltSearch LldbHost::debugFilePlaces() {
  AltSearch Places;
  if (SearchPaths)
    Places.DebugDirs = SearchPaths();
  Places.DebugDirs.emplace_back("/usr/lib/debug");
  for (lldb::SBDebugger &Each : liveDebuggers())
    if (std::string Root = sdk::sysrootOf(Each); !Root.empty())
      Places.Sysroots.push_back(Root);
  return Places;
}

void LldbHost::warn(const Twine &Message) {
  std::fprintf(stderr, "fastindex: %s\n", printable(Message.str()).c_str());
}

bool LldbHost::isInterrupted() {
  std::vector<lldb::SBDebugger> All = liveDebuggers();
  return any_of(All, sdk::isInterrupted);
}

std::unique_ptr<ProgressBar> LldbHost::showProgress(std::string Subject) {
  return sdk::showProgress(liveDebuggers(), std::move(Subject));
}

const char *LldbHost::intern(StringRef Text) { return sdk::intern(Text); }

Expected<std::vector<const char *>>
LldbHost::internAll(ArrayRef<symbols::Name> Texts, bool Directly) {
  if (Directly)
    return Pool.internAll(Texts);
  std::vector<const char *> Pooled(Texts.size());
  Chunks(Texts.size()).forEachItem([&](size_t I) {
    if (Texts[I].Data)
      Pooled[I] = sdk::intern(Texts[I].text());
  });
  return Pooled;
}

symbols::NameRules LldbHost::nameRules() const {
  return symbols::NameRules::forLldb(seam::layout().Major);
}

Error LldbHost::findDemangler() {
  unsigned Major = seam::layout().Major;
  if (Major == Demangling.Major)
    return Error::success();
  return symbols::Demangler::in(lldbLibrary(), Major).moveInto(Demangling);
}

double LldbHost::symbolSeconds(const void *Module) {
  return sdk::symbolSeconds(Module);
}

bool LldbHost::compareSymbols(const void *Module, size_t Count,
                              function_ref<void(const Twine &)> Report) {
  return sdk::compareSymbols(Module, Count, Report);
}

ObjectInfo LldbHost::describe(FileHandle File, bool IsSplit) {
  return sdk::describe(real(File), IsSplit);
}

SectionInfo LldbHost::turnLinkIntoStrings(FileHandle File) {
  return sdk::turnLinkIntoStrings(real(File));
}

std::string LldbHost::objectPath(FileHandle File) {
  return sdk::objectPath(real(File));
}

std::recursive_mutex &LldbHost::moduleMutex(FileHandle File) {
  return sdk::moduleMutex(real(File));
}

OwnedBytes LldbHost::readSection(SectionHandle Which) {
  return sdk::readSection(*asPointer<sdk::Section>(Word(Which)));
}

void LldbHost::markLoadedFromCache(FileHandle File) {
  sdk::markLoadedFromCache(real(File));
}

void LldbHost::preload(FileHandle File) {
  sdk::poke(real(File), sdk::Poke::Preload);
}

IndexState LldbHost::inspect(IndexHandle Index) {
  StockIndex Real(Index);
  return {Real.isIndexed(), Real.tables(), Real.coveredUnits(),
          Real.coveredSignatures()};
}

void LldbHost::addIndexTime(IndexHandle Index, double Seconds) {
  StockIndex(Index).addIndexTime(Seconds);
}

void LldbHost::buildStockTables(IndexHandle Index) {
  StockIndex(Index).buildStockTables();
}

/// LLDB has no list of them, but it can be made to ask each something.
std::vector<FileHandle> LldbHost::splitFiles(FileHandle File) {
  // While it opens them, it also asks files that it then drops.
  if (seam::layout().AskingOpensDwos)
    openDwos(File);
  std::vector<FileHandle> Found;
  seam::Intercept Listener([&](const Call &C) -> Word {
    if (C.Of != Class::SplitSymbolFile)
      return C.Of == Class::ElfFile ? C.handle() : C.forward();
    // LLDB 18 asks a package once for each of its units.
    if (Found.empty() || Found.back() != FileHandle(C.Args[0]))
      Found.push_back(FileHandle(C.Args[0]));
    return seam::layout().AskingOpensDwos ? C.forward() : 0;
  });
  sdk::askSplitFiles(real(File), /*OpenDwos=*/false);
  return Found;
}

void LldbHost::openDwos(FileHandle File) {
  sdk::askSplitFiles(real(File), /*OpenDwos=*/true);
}

void LldbHost::readUnitHeaders(FileHandle File) {
  sdk::readUnitHeaders(real(File));
}

void LldbHost::readPackageHeaders(FileHandle File) {
  sdk::readPackageHeaders(real(File));
}

uint32_t LldbHost::countCompileUnits(FileHandle File) {
  return sdk::countCompileUnits(real(File));
}

std::vector<std::optional<HostUnit>> LldbHost::compileUnits(FileHandle File) {
  std::vector<std::optional<HostUnit>> Units;
  for (sdk::CompileUnit *Unit : sdk::compileUnits(real(File))) {
    Units.emplace_back();
    if (Unit)
      Units.back() = {UnitHandle(asWord(Unit)), sdk::unitIndex(*Unit)};
  }
  return Units;
}

std::optional<UnitHandle> LldbHost::unitAt(FileHandle File, uint64_t Address) {
  if (sdk::CompileUnit *Unit = sdk::unitAt(real(File), Address))
    return UnitHandle(asWord(Unit));
  return std::nullopt;
}

std::unique_ptr<HostAddressMap>
LldbHost::makeAddressMap(ArrayRef<UnitRange> Sorted) {
  return sdk::makeAddressMap(Sorted);
}

void LldbHost::compareAddressMap(FileHandle File,
                                 function_ref<void(const Twine &)> Report) {
  sdk::compareAddressMap(real(File), Report);
}

size_t LldbHost::countUnits(FileHandle File) {
  return units::count(real(File));
}

bool LldbHost::hasDies(FileHandle File, uint32_t Unit) {
  return units::hasDies(real(File), Unit);
}

void LldbHost::giveDies(FileHandle File, uint32_t Unit,
                        std::vector<HostDie> Dies) {
  units::giveDies(real(File), Unit, std::move(Dies));
}

bool LldbHost::hasStockDies(FileHandle File, uint32_t Unit, DieRef Root) {
  return units::hasStockDies(real(File), Unit, Root);
}

bool LldbHost::hasLines(UnitHandle Unit) { return sdk::hasLines(real(Unit)); }

void LldbHost::giveLines(UnitHandle Unit, std::vector<HostLine> Lines) {
  sdk::giveLines(real(Unit), std::move(Lines));
}

bool LldbHost::hasStockLines(FileHandle File, UnitHandle Unit) {
  return sdk::hasStockLines(real(File), real(Unit));
}

/// A subclass, such as WebAssembly's, has a vtable of its own with no hooks. A
/// worker would wait for the real mutex for ever.
bool LldbHost::admitsWorkers(FileHandle File) {
  return *asPointer<Word>(Word(File)) == seam::vtable(Class::SymbolFile).live();
}

bool LldbHost::linksAllUnits() const { return seam::layout().AskingOpensDwos; }

bool LldbHost::guardsRanges() const { return seam::layout().GuardsRanges; }

void LldbHost::asWorker(function_ref<void()> Work) { withPrivateMutex(Work); }

void LldbHost::linkSplitUnit(FileHandle File, uint32_t UnitNumber) {
  if (!linksAllUnits())
    sdk::linkSplitUnit(real(File), UnitNumber);
}

void LldbHost::findDie(IndexHandle Index, HostRow Row) {
  StockIndex(Index).findDie(Row);
}

bool LldbHost::parseLineTable(FileHandle File, UnitHandle Unit) {
  return sdk::parseLineTable(real(File), real(Unit));
}

void LldbHost::findFunctionAt(FileHandle File, uint64_t Address) {
  sdk::findFunctionAt(real(File), Address);
}

} // namespace fastindex::plugin
