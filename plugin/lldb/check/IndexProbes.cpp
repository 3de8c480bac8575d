// A wrong Layout must fail here without a crash, so each step relies only on
// what the earlier ones have proved:
//
// 1. Count the virtual methods of the live objects, and compare their members
//    with what the SB API says. Nothing private is called before that.
// 2. Have LLDB make each call whose arguments we could not forge, and see which
//    slot it reaches. The method does not run.
// 3. Have LLDB index the probe, and find our own rows in its tables. A pointer
//    is followed only once the kernel has read from it.
// 4. Call the remaining slots on stand-ins, with arguments that suit any of
//    them, and see which table each reads.

#include "fastindex/index/IndexBuilder.h"
#include "lldb/API/SBAddress.h"
#include "lldb/API/SBSection.h"
#include "lldb/API/SBSymbolContext.h"
#include "lldb/API/SBSymbolContextList.h"
#include "lldb/API/SBType.h"
#include "lldb/check/Probes.h"
#include "lldb/check/RowDiff.h"
#include "lldb/host/access/debuginfo/Queries.h"
#include "lldb/host/access/symtab/MemberCheck.h"
#include "lldb/host/undeclared/DebugInfo.h"
#include "lldb/names/StagedRows.h"
#include "lldb/object/BorrowedObject.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

using enum Method;

Error wrongSlot(Method Which) {
  return createStringError("slot %u is not the method that was expected",
                           seam::layout()[Which]);
}

Error checkReachableSlots(ProbeModule &Probe) {
  using access::Poke;
  for (auto [Action, Expected] : {std::pair{Poke::Preload, Preload},
                                  {Poke::GlobalsByName, GlobalsByName},
                                  {Poke::GlobalsByRegex, GlobalsByRegex},
                                  {Poke::FunctionsByRegex, FunctionsByRegex},
                                  {Poke::Namespace, Namespaces},
                                  {Poke::Dump, Dump}}) {
    std::vector<Method> Called = Probe.poke(Action);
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
        if (C.Which == FunctionsByName) {
          access::FunctionQuery Asked =
              access::readLookupInfo(asPointer<void>(C.Args[1]));
          SawFunction |= Asked.BaseName == access::intern("probe_method") &&
                         Asked.Tables == tableSet(Table::Methods);
        }
        if (C.Which == TypesWithQuery)
          SawType |= access::readTypeQuery(asPointer<void>(C.Args[1])).Wanted ==
                     access::intern("probe_type");
      });
  return SawFunction && SawType
             ? Error::success()
             : createStringError("a lookup has its name elsewhere");
}

/// Builds our index of the probe, by the path that a real module takes.
Expected<std::shared_ptr<const Index>>
indexProbe(const Host &Lldb, ProbeModule &Probe, BuildOptions Options) {
  Features NoneProved;
  BorrowedObject Held(Context(Lldb, NoneProved, {.Threads = 1}), Probe.handle(),
                      /*IsSplit=*/false);
  const ObjectInfo &Info = Held.info();
  if (Info.Path != Probe.path() || Info.ModulePath != Probe.path() ||
      !isReadable(Info.Content.Data.data(), Info.Content.Data.size()) ||
      !toStringRef(Info.Content.Data).starts_with("\177ELF") ||
      Info.ModuleMutex != &access::moduleMutex(Probe.symbolFile()) ||
      access::debugInfoSize(Probe.symbolFile()) < Held.dwarfSize() ||
      access::wasSavedToCache(Probe.symbolFile()))
    return createStringError("the SDK does not match this liblldb");
  Held.borrowSections();
  Expected<Sections> Data = Held.sections();
  if (!Data)
    return Data.takeError();
  Progress Meter;
  Options.Lldb = Lldb.Indexes.rules();
  IndexBuilder Builder(Options, Meter);
  if (Error E = Builder.scanMainFile(std::move(*Data)))
    return E;
  return Builder.finish();
}

Expected<std::shared_ptr<const Index>>
checkFields(const Host &Lldb, ProbeModule &Probe, const BuildOptions &Covered) {
  auto Wrong = [](StringRef What) {
    return createStringError("the index has its " + What + " elsewhere");
  };
  auto Readable = [&](auto Array) {
    return Array.size() <= 256 &&
           isReadable(Array.data(), Array.size() * sizeof(Array[0]));
  };
  DwarfIndex Real = Probe.index();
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
  for (ArrayRef<HostRow> Rows : Real.tables())
    if (Rows.empty() || !Readable(Rows) ||
        any_of(Rows,
               [&](const HostRow &Row) { return !isReadable(Row.Name, 1); }))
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
Error checkAnswer(const Host &Lldb, const ProbeModule &Probe, const Index &Ours,
                  Method Which, Table In, const char *Name, Word Question = 0) {
  StagedRows Rows(Lldb, Ours);
  if (Error E = Rows.addText(Name, tableSet(In)))
    return E;
  CallbackPosition = 0;
  Word Later = asWord(noteCallback<3>);
  Probe.index().callStandIn(Which,
                            {0,
                             Question ? Question : asWord(access::intern(Name)),
                             asWord(noteCallback<2>), Later, Later, Later},
                            Rows.tables());
  return CallbackPosition == (Which == CompleteObjCClass ? 3 : 2)
             ? Error::success()
             : wrongSlot(Which);
}

Error checkAnswers(const Host &Lldb, ProbeModule &Probe, const Index &Ours) {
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
  // The second of those only leads to the first.
  Word Index = Probe.objects().Index;
  if (Probe.record([&] {
        seam::call(Class::ManualIndex, FullyQualifiedType,
                   {Index, asWord(&Padded.Context), asWord(noteCallback<2>)});
      }) != std::vector{TypesByContext})
    return wrongSlot(FullyQualifiedType);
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

Error probe::baseClasses(Lab &) {
  const Layout &Assumed = seam::layout();
  if (Assumed[Destructor] != 0 || Assumed[DeletingDestructor] != 1)
    return wrongSlot(DeletingDestructor);
  ProbeFile Plain("plain");
  if (Error E = Plain.open())
    return E;
  ModuleObjects Live(Plain.module());
  for (auto [Of, Object] : {std::pair{Class::Module, Live.Module},
                            {Class::ElfFile, Live.ObjectFile},
                            {Class::SymbolFile, Live.SymbolFile},
                            {Class::ManualIndex, Live.Index}})
    if (Error E = seam::install(Of, Object))
      return E;
  access::Problem Wrong = access::checkModuleMembers(Plain.module(), Live);
  if (!Wrong)
    Wrong = access::checkUnitMembers(Plain.module());
  return require(!Wrong, Wrong);
}

Error probe::manualIndex(Lab &L) {
  const Host &Lldb = L.Lldb;
  ProbeModule &Plain = L.Plain;
  if (Error E = Plain.open())
    return E;
  if (Error E = checkReachableSlots(Plain))
    return E;
  Expected<std::shared_ptr<const Index>> Ours = checkFields(Lldb, Plain, {});
  if (Error E = Ours ? checkAnswers(Lldb, Plain, **Ours) : Ours.takeError())
    return E;
  if (Error E = checkQuestions(Plain))
    return E;
  return units::findParseTime(Plain.symbolFile());
}

/// Its slots are those of the manual index, as both have one base class.
Error probe::debugNamesIndex(Lab &L) {
  const Host &Lldb = L.Lldb;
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
