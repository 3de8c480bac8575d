// A wrong Layout must fail here without a crash, so each step relies only on
// what the earlier ones have proved:
//
// 1. Have LLDB make each call whose arguments we could not forge, and see which
//    slot it reaches. The method does not run.
// 2. Have LLDB index the probe, and find our own rows in its tables. A pointer
//    is followed only once the kernel has read from it.
// 3. Call the remaining slots on stand-ins, with arguments that suit any of
//    them, and see which table each reads.

#include "fastindex/index/IndexBuilder.h"
#include "lldb/API/SBAddress.h"
#include "lldb/API/SBSection.h"
#include "lldb/API/SBSymbolContext.h"
#include "lldb/API/SBSymbolContextList.h"
#include "lldb/API/SBType.h"
#include "lldb/check/RowDiff.h"
#include "lldb/host/Probes.h"
#include "lldb/module/BorrowedObject.h"
#include "lldb/names/StagedRows.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

using enum Method;

Error wrongSlot(Method Which) {
  return createStringError("slot %u is not the method that was expected",
                           seam::layout().slotOf(Which));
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
          (seam::layout().has(TypesWithQuery) ? TypesWithQuery : TypesByName))
    return wrongSlot(TypesByName);
  return Error::success();
}

/// The names are only compared, so a wrong pointer does no harm.
Error checkQuestions(ProbeModule &Probe) {
  const Layout &Assumed = seam::layout();
  bool SawFunction = false, SawType = !Assumed.has(TypesWithQuery);
  Probe.record(
      [&] {
        Probe.module().FindFunctions("probe_method",
                                     lldb::eFunctionNameTypeMethod);
        Probe.module().FindFirstType("probe_type");
      },
      [&](const Call &C) {
        if (C.is(Class::ManualIndex, Assumed.slotOf(FunctionsByName))) {
          lookup::Function Asked =
              sdk::readLookupInfo(asPointer<void>(C.Args[1]));
          SawFunction |= Asked.BaseName == sdk::intern("probe_method") &&
                         Asked.Tables == tableSet(Table::Methods);
        }
        if (C.is(Class::ManualIndex, Assumed.slotOf(TypesWithQuery)))
          SawType |= sdk::readTypeQuery(asPointer<void>(C.Args[1])).Wanted ==
                     sdk::intern("probe_type");
      });
  return SawFunction && SawType
             ? Error::success()
             : createStringError("a lookup has its name elsewhere");
}

/// Builds our index of the probe, by the path that a real module takes.
Expected<std::shared_ptr<const Index>>
indexProbe(Host &Lldb, ProbeModule &Probe, BuildOptions Options) {
  BorrowedObject Held(Lldb, Probe.handle(), /*IsSplit=*/false,
                      /*MayInflate=*/false);
  const ObjectInfo &Info = Held.info();
  if (Info.Path != Probe.path() || Info.ModulePath != Probe.path() ||
      !isReadable(Info.Content.Data.data(), Info.Content.Data.size()) ||
      !toStringRef(Info.Content.Data).starts_with("\177ELF") ||
      Info.ModuleMutex != &sdk::moduleMutex(Probe.symbolFile()) ||
      sdk::debugInfoSize(Probe.symbolFile()) < Held.dwarfSize() ||
      sdk::wasSavedToCache(Probe.symbolFile()))
    return createStringError("the SDK does not match this liblldb");
  Held.borrowSections();
  Expected<Sections> Data = Held.sections();
  if (!Data)
    return Data.takeError();
  Progress Meter;
  Options.Lldb = Lldb.indexRules();
  IndexBuilder Builder(Options, Meter);
  if (Error E = Builder.scanMainFile(std::move(*Data)))
    return E;
  return Builder.finish();
}

Expected<std::shared_ptr<const Index>>
checkFields(Host &Lldb, ProbeModule &Probe, const BuildOptions &Covered) {
  auto Wrong = [](StringRef What) {
    return createStringError("the index has its " + What + " elsewhere");
  };
  auto Readable = [&](auto Array) {
    return Array.size() <= 256 &&
           isReadable(Array.data(), Array.size() * sizeof(Array[0]));
  };
  StockIndex Real = Probe.index();
  if (!isReadable(Real.extent().data(), Real.extent().size()) ||
      &Real.symbolFile() != &Probe.symbolFile())
    return Wrong("symbol file");
  if (!Real.canReadCoverage() || Real.coveredUnits() != Covered.SkipUnits ||
      Real.coveredSignatures() != Covered.SkipSignatures)
    return Wrong("units to avoid");

  bool WasBlank = Real.indexedValue() == 0 && Real.indexTime() == 0;
  Real.buildStockTables();
  constexpr uint64_t OneHour = 3'600'000'000;
  if (!WasBlank || !Real.isIndexed() || Real.indexTime() == 0 ||
      Real.indexTime() > OneHour)
    return Wrong("state or time");
  for (ArrayRef<StockRow> Rows : Real.tables())
    if (Rows.empty() || !Readable(Rows) ||
        any_of(Rows,
               [&](const StockRow &Row) { return !isReadable(Row.Name, 1); }))
      return Wrong("tables");

  std::shared_ptr<const Index> Ours;
  if (Error E = indexProbe(Lldb, Probe, Covered).moveInto(Ours))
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
Error checkAnswer(Host &Lldb, const ProbeModule &Probe, const Index &Ours,
                  Method Which, Table In, const char *Name, Word Question = 0) {
  StagedRows Rows(Lldb, Ours);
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

Error checkAnswers(Host &Lldb, const ProbeModule &Probe, const Index &Ours) {
  // The contexts go first: one can pass for a name, but a name not for one.
  // A method that takes it for a name reads a length from before it.
  struct {
    Word Before[4];
    std::vector<ContextEntry> Context;
  } Padded{{},
           {{dw::DW_TAG_structure_type, "probe_type"},
            {dw::DW_TAG_namespace, "probe_space"}}};
  for (Method Which : {TypesByContext, FullyQualifiedType})
    if (Error E = checkAnswer(Lldb, Probe, Ours, Which, Table::Types,
                              "probe_type", asWord(&Padded.Context)))
      return E;
  for (auto [Which, In, Name] :
       {std::tuple{GlobalsByName, Table::Globals, "probe_global"},
        {ObjCMethods, Table::ObjCClasses, "ProbeClass"},
        {CompleteObjCClass, Table::Types, "probe_type"},
        {TypesByName, Table::Types, "probe_type"},
        {Namespaces, Table::Namespaces, "probe_space"}})
    if (Error E = checkAnswer(Lldb, Probe, Ours, Which, In, Name))
      return E;
  return Error::success();
}

} // namespace

Error probe::manualIndex(Host &Lldb, ProbeModule &Plain) {
  if (Error E = Plain.open())
    return E;
  if (Error E = checkReachableSlots(Plain))
    return E;
  Expected<std::shared_ptr<const Index>> Ours = checkFields(Lldb, Plain, {});
  if (Error E = Ours ? checkAnswers(Lldb, Plain, **Ours) : Ours.takeError())
    return E;
  return checkQuestions(Plain);
}

/// Its slots are those of the manual index, as both have one base class.
Error probe::debugNamesIndex(Host &Lldb) {
  ProbeModule Probe("names", Class::DebugNamesIndex);
  if (Error E = Probe.open())
    return E;
  BuildOptions Covered{{}, {0}};
  if (seam::layout().SignaturesToAvoid)
    Covered.SkipSignatures = {0x5eed};
  Expected<std::shared_ptr<const Index>> Ours =
      checkFields(Lldb, Probe, Covered);
  return Ours ? checkAnswer(Lldb, Probe, **Ours, GlobalsByName, Table::Globals,
                            "probe_global")
              : Ours.takeError();
}

} // namespace fastindex::plugin
