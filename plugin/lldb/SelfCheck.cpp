// A wrong Layout must fail here without a crash, so each step relies only on
// what the earlier ones have proved:
//
// 1. Have LLDB make each call whose arguments we could not forge, and see which
//    slot it reaches. The method does not run.
// 2. Have LLDB index the probe, and find our own rows in its tables. A pointer
//    is followed only once the kernel has read from it.
// 3. Call the remaining slots on stand-ins, with arguments that suit any of
//    them, and see which table each reads.

#include "lldb/SelfCheck.h"
#include "fastindex/index/IndexBuilder.h"
#include "lldb/API/SBAddress.h"
#include "lldb/API/SBSection.h"
#include "lldb/API/SBStringList.h"
#include "lldb/API/SBSymbolContext.h"
#include "lldb/API/SBType.h"
#include "lldb/HeldFile.h"
#include "lldb/PrivateMutex.h"
#include "lldb/ProbeModule.h"
#include "lldb/RowDiff.h"
#include "lldb/SdkBreakpoints.h"
#include "lldb/StagedRows.h"
#include "lldb/UnitWarmer.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

using enum Method;

Error wrongSlot(Method Which) {
  return createStringError("slot %u is not the method that was expected",
                           seam::layout().slotOf(Which));
}

bool versionHas(Method Which) {
  return is_contained(seam::layout().Slots, Which);
}

Error checkReachableSlots(ProbeModule &Probe) {
  using sdk::Poke;
  for (auto [Action, Expected] : {std::pair{Poke::Preload, Preload},
                                  {Poke::GlobalsByName, GlobalsByName},
                                  {Poke::GlobalsByRegex, GlobalsByRegex},
                                  {Poke::FunctionsByRegex, FunctionsByRegex},
                                  {Poke::Namespace, Namespaces},
                                  {Poke::Dump, Dump}}) {
    std::vector<Method> Called =
        Probe.record([&] { sdk::poke(Probe.symbolFile(), Action); });
    std::vector<Method> Route = {Expected};
    if (Called.size() == 2 && Expected == Namespaces)
      Route = {NamespacesWithParents, Namespaces};
    if (Called != Route)
      return wrongSlot(Expected);
  }

  lldb::SBAddress InNoUnit(Probe.module().FindSection(".text"), 8);
  std::vector<Method> Called = Probe.record([&] {
    Probe.module().ResolveSymbolContextForAddress(InNoUnit,
                                                  lldb::eSymbolContextVariable);
  });
  if (Called.empty() || !all_equal(Called) || Called[0] != GlobalsOfUnit)
    return wrongSlot(GlobalsOfUnit);

  Called = Probe.record(
      [&] { Probe.module().FindFirstType("probe_space::probe_type"); });
  if (Called.empty() || Called.back() != TypesByName ||
      Called.front() !=
          (versionHas(TypesWithQuery) ? TypesWithQuery : TypesByName))
    return wrongSlot(TypesByName);
  return Error::success();
}

/// Builds our index of the probe, by the path that a real module takes.
Expected<std::shared_ptr<const Index>> indexProbe(ProbeModule &Probe,
                                                  BuildOptions Options) {
  HeldFile Held(Probe.symbolFile(), /*IsSplit=*/false);
  const sdk::ObjectInfo &Info = Held.info();
  if (Info.Path != Probe.path() || Info.ModulePath != Probe.path() ||
      Info.Content.Data != Probe.image() ||
      Info.ModuleMutex != &sdk::moduleMutex(Probe.symbolFile()) ||
      sdk::debugInfoSize(Probe.symbolFile()) < Held.dwarfSize() ||
      sdk::wasSavedToCache(Probe.symbolFile()))
    return createStringError("the SDK does not match this liblldb");
  Held.borrowSections();
  Expected<Sections> Data = Held.sections();
  if (!Data)
    return Data.takeError();
  Progress Meter;
  Options.Lldb = Rules::forLldb(sdk::majorVersion());
  IndexBuilder Builder(Options, Meter);
  if (Error E = Builder.scanMainFile(std::move(*Data)))
    return E;
  return Builder.finish();
}

Expected<std::shared_ptr<const Index>>
checkFields(ProbeModule &Probe, const BuildOptions &Covered) {
  auto Wrong = [](StringRef What) {
    return createStringError("the index has its " + What + " elsewhere");
  };
  auto Readable = [&](auto Array) {
    return Array.size() <= 256 &&
           Probe.isReadable(Array.data(), Array.size() * sizeof(Array[0]));
  };
  StockIndex Real = Probe.index();
  if (!Probe.isReadable(Real.extent().data(), Real.extent().size()) ||
      &Real.symbolFile() != &Probe.symbolFile())
    return Wrong("symbol file");
  if (!Readable(Real.unitBuckets()) || !Readable(Real.signatureBuckets()) ||
      StockIndex::sortedKeys(Real.unitBuckets()) != Covered.SkipUnits ||
      StockIndex::sortedKeys(Real.signatureBuckets()) != Covered.SkipSignatures)
    return Wrong("units to avoid");

  bool WasBlank = Real.indexedValue() == 0 && Real.indexTime() == 0;
  Real.buildStockTables();
  constexpr uint64_t OneHour = 3'600'000'000;
  if (!WasBlank || !Real.isIndexed() || Real.indexTime() == 0 ||
      Real.indexTime() > OneHour)
    return Wrong("state or time");
  for (ArrayRef<StockRow> Rows : Real.tables())
    if (Rows.empty() || !Readable(Rows) ||
        any_of(Rows, [&](const StockRow &Row) {
          return !Probe.isReadable(Row.Name, 1);
        }))
      return Wrong("tables");

  std::shared_ptr<const Index> Ours;
  if (Error E = indexProbe(Probe, Covered).moveInto(Ours))
    return E;
  bool Differs = false;
  if (Error E = diffRows(*Ours, Real.tables(),
                         [&](const RowDifference &) { Differs = true; }))
    return E;
  if (Differs)
    return createStringError("LLDB indexes the probe module by other rules");
  return Ours;
}

thread_local unsigned CallbackPosition;
template <unsigned Position> Word noteCallback() {
  CallbackPosition = Position;
  return 0;
}

/// Asks a stand-in that holds one name in one table. Every later argument is a
/// function, so a callback is safe wherever the method expects it.
Error checkAnswer(const ProbeModule &Probe, const Index &Ours, Method Which,
                  Table In, const char *Name, Word Question = 0) {
  StagedRows Rows(Ours);
  if (Error E = Rows.addText(Name, tableSet(In)))
    return E;
  CallbackPosition = 0;
  Word Later = asWord(noteCallback<3>);
  Probe.index().callStandIn(seam::layout().slotOf(Which),
                            {0, Question ? Question : asWord(sdk::intern(Name)),
                             asWord(noteCallback<2>), Later, Later, Later},
                            Rows.tables());
  return CallbackPosition == (Which == CompleteObjCClass ? 3 : 2)
             ? Error::success()
             : wrongSlot(Which);
}

Error checkAnswers(const ProbeModule &Probe, const Index &Ours) {
  // The contexts go first: one can pass for a name, but a name not for one.
  // A method that takes it for a name reads a length from before it.
  struct {
    Word Before[4];
    std::vector<ContextEntry> Context;
  } Padded{{},
           {{dw::DW_TAG_structure_type, "probe_type"},
            {dw::DW_TAG_namespace, "probe_space"}}};
  for (Method Which : {TypesByContext, FullyQualifiedType})
    if (Error E = checkAnswer(Probe, Ours, Which, Table::Types, "probe_type",
                              asWord(&Padded.Context)))
      return E;
  for (auto [Which, In, Name] :
       {std::tuple{GlobalsByName, Table::Globals, "probe_global"},
        {ObjCMethods, Table::ObjCClasses, "ProbeClass"},
        {CompleteObjCClass, Table::Types, "probe_type"},
        {TypesByName, Table::Types, "probe_type"},
        {Namespaces, Table::Namespaces, "probe_space"}})
    if (Error E = checkAnswer(Probe, Ours, Which, In, Name))
      return E;
  return Error::success();
}

/// Each call that our workers make must take the substitutes that it is given.
Error checkWorkerCalls(const ProbeModule &Probe) {
  sdk::SymbolFile &File = Probe.symbolFile();
  constexpr uint64_t InFunction = 1;
  sdk::CompileUnit *Unit = sdk::unitAt(File, InFunction);
  if (!Unit || sdk::unitIndex(*Unit) != 1)
    return createStringError("LLDB numbers its units in another way");
  Substitutions Finding =
      withPrivateMutex([&] { sdk::findFunctionAt(File, InFunction); });
  if (!Finding.TypeSystem)
    return createStringError(
        "LLDB does not ask the symbol file for its type system");
  if (!Finding.Mutex ||
      !withPrivateMutex([&] {
         UnitWarmer::resolve(Probe.index(), Probe.index().tables()[0][0]);
       }).Mutex ||
      !withPrivateMutex([&] { sdk::linkSplitUnit(File, 0); }).Mutex ||
      !withPrivateMutex([&] { sdk::parseLineTable(File, *Unit); }).Mutex)
    return createStringError("LLDB does not ask the symbol file for its mutex");
  return Error::success();
}

Error checkManualIndex() {
  ProbeModule Probe(Class::ManualIndex);
  if (Error E = Probe.open())
    return E;
  if (Error E = checkReachableSlots(Probe))
    return E;
  Expected<std::shared_ptr<const Index>> Ours = checkFields(Probe, {});
  if (Error E = Ours ? checkAnswers(Probe, **Ours) : Ours.takeError())
    return E;
  return checkWorkerCalls(Probe);
}

/// Its slots are those of the manual index, as both have one base class.
Error checkDebugNamesIndex() {
  ProbeModule Probe(Class::DebugNamesIndex);
  if (Error E = Probe.open())
    return E;
  Expected<std::shared_ptr<const Index>> Ours =
      checkFields(Probe, {{}, {0}, {0x5eed}});
  return Ours ? checkAnswer(Probe, **Ours, GlobalsByName, Table::Globals,
                            "probe_global")
              : Ours.takeError();
}

} // namespace

Error selfCheck(lldb::SBDebugger &Debugger) {
  // With the first, LLDB would write files for the probe. With the second, it
  // would not use the probe's .debug_names.
  const char *Instance = Debugger.GetInstanceName();
  std::vector<const char *> TurnedOff;
  for (const char *Setting : {"symbols.enable-lldb-index-cache",
                              "plugin.symbol-file.dwarf.ignore-file-indexes"}) {
    lldb::SBStringList Value =
        lldb::SBDebugger::GetInternalVariableValue(Setting, Instance);
    if (StringRef(Value.GetStringAtIndex(0)) == "true" &&
        lldb::SBDebugger::SetInternalVariable(Setting, "false", Instance)
            .Success())
      TurnedOff.push_back(Setting);
  }
  scope_exit Restore([&] {
    for (const char *Setting : TurnedOff)
      lldb::SBDebugger::SetInternalVariable(Setting, "true", Instance);
  });
  if (Error E = checkManualIndex())
    return E;
  return checkDebugNamesIndex();
}

} // namespace fastindex::plugin
