#include "lldb/API/SBData.h"
#include "lldb/API/SBError.h"
#include "lldb/API/SBFunction.h"
#include "lldb/API/SBSection.h"
#include "lldb/API/SBSymbolContextList.h"
#include "lldb/API/SBType.h"
#include "lldb/host/PrivateMutex.h"
#include "lldb/host/Probes.h"
#include "lldb/host/SdkAddresses.h"
#include "lldb/host/SdkBreakpoints.h"
#include "lldb/host/SdkDebugger.h"
#include "lldb/host/SdkLines.h"
#include "lldb/host/SdkSymbolSearch.h"
#include "lldb/host/StockUnits.h"
#include "lldb/lines/LineTables.h"
#include "lldb/names/DieFlattener.h"

using namespace llvm;

namespace fastindex::plugin {

static Error require(bool Holds, const char *Otherwise) {
  return Holds ? Error::success() : createStringError(Otherwise);
}

static bool reaches(const Call &C, Method Which) {
  return C.is(Class::ManualIndex, seam::layout().slotOf(Which));
}

Error probe::functionScope(ProbeModule &Plain) {
  const char *Full = sdk::intern("probe_type::probe_method");
  bool Seen = false;
  Plain.record(
      [&] { Plain.module().FindFunctions(Full, lldb::eFunctionNameTypeAuto); },
      [&](const Call &C) {
        if (!reaches(C, Method::FunctionsByName))
          return;
        lookup::Function Asked =
            sdk::readLookupInfo(asPointer<void>(C.Args[1]));
        Seen |= Asked.FullName == Full &&
                Asked.BaseName == sdk::intern("probe_method");
      });
  return require(Seen, "a function lookup has its scope elsewhere");
}

Error probe::functionCallback(ProbeModule &Plain) {
  bool Matched = false;
  Plain.record(
      [&] {
        Plain.module().FindFunctions("probe_method",
                                     lldb::eFunctionNameTypeMethod);
      },
      [&](const Call &C) {
        if (!reaches(C, Method::FunctionsByName) || !canWatchMatches(C.Args))
          return;
        watchMatches(
            C.Args, [&] { Matched = true; },
            [&](const Arguments &Args) {
              seam::vtable(C.Of).call(C.Slot, Args);
            });
      });
  return require(Matched, "a function lookup has its callback elsewhere");
}

Error probe::typeScope(ProbeModule &Plain) {
  if (!seam::layout().has(Method::TypesWithQuery))
    return Error::success();
  std::vector<lookup::TypeInScope> Asked;
  Plain.record(
      [&] {
        Plain.module().FindFirstType("probe_space::probe_type");
        Plain.module().FindTypes("probe_type");
      },
      [&](const Call &C) {
        if (reaches(C, Method::TypesWithQuery))
          Asked.push_back(sdk::readTypeQuery(asPointer<void>(C.Args[1])));
      });
  return require(!Asked.empty() &&
                     Asked.front().Parent == sdk::intern("probe_space") &&
                     !Asked.front().WantsAll && !Asked.back().Parent &&
                     Asked.back().WantsAll,
                 "a type lookup has its scope elsewhere");
}

Error probe::regex(lldb::SBDebugger &Debugger) {
  constexpr StringLiteral Pattern = "^probe_(a|b)+";
  std::shared_ptr<const void> Good = sdk::compileRegex(Debugger, Pattern),
                              Bad = sdk::compileRegex(Debugger, "(");
  if (!Good || !Bad)
    return createStringError("LLDB has no setting that takes a regex");
  if (!canReadRegex(asWord(Good.get())))
    return createStringError("a regex has its program elsewhere");
  lookup::Matches Read = readRegex(asWord(Good.get()), {});
  return require(Read.Pattern == Pattern && Read.IsValid &&
                     Read.IgnoresCase == false &&
                     !readRegex(asWord(Bad.get()), {}).IsValid,
                 "a regex has its flags elsewhere");
}

Error probe::symbolSearch(ProbeModule &Plain) {
  const SdkSlots &Slots = seam::layout().Sdk;
  sdk::SymbolFile &File = Plain.symbolFile();
  bool SawSearch = false, SawTable = false;
  Plain.record([&] { sdk::poke(File, sdk::Poke::FunctionsByRegex); },
               [&](const Call &C) {
                 SawSearch |=
                     C.is(Class::SymbolFile, Slots.FindFunctionsByRegex);
               });
  Plain.record([&] { Plain.module().GetNumSymbols(); },
               [&](const Call &C) {
                 SawTable |=
                     C.is(Class::SymbolFile, Slots.GetSymtab) &&
                     asPointer<void>(C.forward()) == sdk::symbolTableOf(File);
               });
  if (!SawSearch || !SawTable)
    return createStringError("LLDB searches symbols by other methods");

  lldb::SBSymbolContext Context = Plain.module().ResolveSymbolContextForAddress(
      Plain.module().ResolveFileAddress(ProbeModule::InFunction),
      lldb::eSymbolContextFunction);
  lldb::SBSymbolContextList Found;
  Found.Append(Context);
  lldb::SBFunction Function = Context.GetFunction();
  const void *List = &sdk::unwrap<char>(Found);
  return require(
      Function && sdk::countContexts(List) == Found.GetSize() &&
          sdk::hasContext(List, &sdk::unwrap<char>(Function),
                          Function.GetStartAddress().GetFileAddress()),
      "LLDB lists the functions that it finds in another way");
}

Error probe::sectionReads(Host &Lldb, ProbeModule &Plain) {
  SectionInfo Info =
      Lldb.describe(Plain.handle(), /*IsSplit=*/false)[SectionKind::Info];
  // A neighbouring method is called for the same sections, but gives a size.
  auto CanWithhold = [&] {
    seam::Intercept Withholder([](const Call &C) -> Word {
      return C.is(Class::ElfFile, seam::layout().Sdk.ReadSectionData)
                 ? 1
                 : C.forward();
    });
    return Lldb.readSection(Info.Handle).Data.empty();
  };
  if (!is_contained(Plain.sectionsRead(), Info.Handle) || !CanWithhold())
    return createStringError("LLDB reads its sections by another method");
  lldb::SBSection Packed = Plain.module().FindSection(".probe_compressed");
  if (!Packed || Info.IsCompressed ||
      !sdk::isCompressed(sdk::unwrap<sdk::Section>(Packed)))
    return createStringError("a section has its flags elsewhere");

  static constexpr uint8_t Content[] = {1, 2, 3, 4};
  lldb::SBData Data;
  sdk::provideSection(sdk::unwrap<sdk::Section>(Packed), {Content},
                      sdk::unwrap<sdk::DataExtractor>(Data));
  lldb::SBError Problem;
  return require(Data.GetByteSize() == sizeof(Content) &&
                     Data.GetAddressByteSize() == 8 &&
                     Data.GetUnsignedInt32(Problem, 0) == 0x04030201,
                 "LLDB keeps a section's bytes in another way");
}

Error probe::splitUnits(Host &Lldb) {
  ProbeModule Split("split", Class::ManualIndex);
  // LLDB would warn of a missing one.
  std::string Dwo = ProbeModule::pathOf("dwo");
  if (Error E = ProbeModule::checkPresent(Dwo))
    return E;
  if (Error E = Split.open())
    return E;
  constexpr uint32_t Skeleton = 1;
  bool WasClosed =
      seam::layout().AskingOpensDwos || Lldb.splitFiles(Split.handle()).empty();
  Lldb.linkSplitUnit(Split.handle(), Skeleton);
  std::vector<FileHandle> Opened = Lldb.splitFiles(Split.handle());
  if (!WasClosed || Opened.size() != 1 ||
      !Lldb.describe(Opened[0], /*IsSplit=*/true)[SectionKind::Info])
    return createStringError("LLDB opens its .dwo files in another way");
  Split.index().buildStockTables();
  ArrayRef<StockRow> Rows = Split.index().tables()[size_t(Table::Globals)];
  return require(Rows.size() == 1 && Rows[0].Ref.ours().file() == Skeleton,
                 "LLDB numbers its split units in another way");
}

Error probe::addressMap(Host &Lldb, ProbeModule &Plain) {
  ObjectInfo Info = Lldb.describe(Plain.handle(), /*IsSplit=*/false);
  Sections Data;
  for (SectionKind Kind :
       {SectionKind::Info, SectionKind::Abbrev, SectionKind::Line})
    Data[Kind] = Lldb.readSection(Info[Kind].Handle).Data;
  Expected<UnitRangeReader> Reader = UnitRangeReader::create(Data, 0);
  Expected<std::vector<UnitRange>> Ranges =
      Reader ? Reader->read() : Reader.takeError();
  if (!Ranges)
    return Ranges.takeError();
  if (Ranges->size() != 1)
    return createStringError(Plain.path() + " has other ranges");
  if (Error E = sdk::findAddressMap(Plain.symbolFile(), Ranges->front()))
    return E;
  bool Seen = false;
  Plain.record([&] { sdk::unitAt(Plain.symbolFile(), 0); },
               [&](const Call &C) {
                 Seen |= C.is(Class::SymbolFile,
                              seam::layout().Sdk.ResolveAddress) &&
                         uint32_t(C.Args[2]) == lldb::eSymbolContextCompUnit;
               });
  return require(Seen, "LLDB resolves an address by another method");
}

/// The one of Probe.S that has code.
static constexpr uint32_t FullUnit = 1;

static Expected<std::unique_ptr<UnitTable>> unitsOf(Host &Lldb,
                                                    ProbeModule &Plain) {
  ObjectInfo Info = Lldb.describe(Plain.handle(), /*IsSplit=*/false);
  Sections Data;
  for (SectionKind Kind : {SectionKind::Info, SectionKind::Types,
                           SectionKind::Abbrev, SectionKind::Line})
    Data[Kind] = Lldb.readSection(Info[Kind].Handle).Data;
  Expected<std::unique_ptr<UnitTable>> File = UnitTable::create(Data);
  if (File && (*File)->units().size() <= FullUnit)
    return createStringError(Plain.path() + " has other units");
  return File;
}

Error probe::dieTables(Host &Lldb, ProbeModule &Plain) {
  Expected<std::unique_ptr<UnitTable>> File = unitsOf(Lldb, Plain);
  if (!File)
    return File.takeError();
  ArrayRef<Unit> Units = (*File)->units();
  std::vector<StockDie> Dies = DieFlattener().flatten(**File, Units[FullUnit]);
  if (Dies.empty())
    return createStringError(Plain.path() + " has other DIEs");
  return units::findDieTables(Plain.symbolFile(), Units.size(), FullUnit, Dies);
}

Error probe::lineTables(Host &Lldb, ProbeModule &Plain) {
  Expected<std::unique_ptr<UnitTable>> File = unitsOf(Lldb, Plain);
  if (!File)
    return File.takeError();
  sdk::CompileUnit *Unit =
      sdk::unitAt(Plain.symbolFile(), ProbeModule::InFunction);
  if (!Unit || sdk::unitIndex(*Unit) != FullUnit || sdk::hasLines(*Unit))
    return createStringError("LLDB numbers its units in another way");
  sdk::giveLines(*Unit, makeLineTable(**File, (*File)->units()[FullUnit], 0));
  bool Seen = false;
  Plain.record([&] { sdk::parseLineTable(Plain.symbolFile(), *Unit); },
               [&](const Call &C) {
                 Seen |= C.is(Class::SymbolFile,
                              seam::layout().Sdk.ParseLineTable) &&
                         C.Args[1] == asWord(Unit);
               });
  return require(Seen && sdk::hasStockLines(Plain.symbolFile(), *Unit),
                 "LLDB makes its line tables in another way");
}

/// Looks on before anything is substituted, which in a wrong slot would crash.
static Error checkMutexSlot(ProbeModule &Plain) {
  Word Real = asWord(&sdk::moduleMutex(Plain.symbolFile()));
  bool Seen = false;
  Plain.record([&] { sdk::moduleMutex(Plain.symbolFile()); },
               [&](const Call &C) {
                 Seen |= C.is(Class::SymbolFile,
                              seam::layout().Sdk.GetModuleMutex) &&
                         C.forward() == Real;
               });
  return require(Seen, "a symbol file gives its mutex by another method");
}

static Error takesMutex(function_ref<void()> Work) {
  return require(withPrivateMutex(Work).Mutex,
                 "LLDB does not ask the symbol file for its mutex");
}

Error probe::unitWorkers(ProbeModule &Plain) {
  if (Error E = checkMutexSlot(Plain))
    return E;
  if (Error E = takesMutex(
          [&] { Plain.index().findDie(Plain.index().tables()[0][0]); }))
    return E;
  return takesMutex([&] { sdk::linkSplitUnit(Plain.symbolFile(), 0); });
}

Error probe::lineWorkers(ProbeModule &Plain) {
  if (Error E = checkMutexSlot(Plain))
    return E;
  sdk::SymbolFile &File = Plain.symbolFile();
  sdk::CompileUnit *Unit = sdk::unitAt(File, ProbeModule::InFunction);
  if (!Unit)
    return createStringError("LLDB finds no unit for an address");
  Substitutions Made = withPrivateMutex(
      [&] { sdk::findFunctionAt(File, ProbeModule::InFunction); });
  if (!Made.TypeSystem || !Made.Mutex)
    return createStringError(
        "LLDB does not ask the symbol file for its type system");
  return takesMutex([&] { sdk::parseLineTable(File, *Unit); });
}

/// BreakpointHooks.cpp checks the rest, on the first real breakpoint.
Error probe::breakpointSearch(ProbeModule &Plain) {
  const SdkSlots &Slots = seam::layout().Sdk;
  const VTable &Resolver = seam::vtable(Class::LineResolver);
  // GetDepth, which follows the hooked method, does not look at its object.
  if (Resolver.size() != Slots.OfResolver ||
      Slots.GetDepth != Slots.SearchCallback + 1 ||
      uint32_t(Resolver.call(Slots.GetDepth, {})) != lldb::eSearchDepthModule)
    return createStringError("a breakpoint's resolver has other methods");
  for (Class Filter : {Class::OpenFilter, Class::ModuleFilter})
    if (seam::vtable(Filter).size() != Slots.OfFilter)
      return createStringError("a breakpoint's filter has other methods");
  sdk::CompileUnit *Unit =
      sdk::unitAt(Plain.symbolFile(), ProbeModule::InFunction);
  return require(Unit && sdk::unitIndex(*Unit) == 1,
                 "LLDB numbers its units in another way");
}

/// keptAnswer checks each declaration that it reads.
Error probe::lineAnswer(ProbeModule &Plain) {
  sdk::CompileUnit *Unit =
      sdk::unitAt(Plain.symbolFile(), ProbeModule::InFunction);
  lldb::SBFileSpec File("probe.mm", /*resolve=*/false);
  constexpr uint32_t LineInFunction = 4;
  return require(Unit &&
                     sdk::keptAnswer(*Unit, &sdk::unwrap<char>(File),
                                     LineInFunction) == ProbeModule::InFunction,
                 "a unit answers a line with another row");
}

Error probe::interpreter(lldb::SBDebugger &Debugger) {
  return require(sdk::knowsInterpreter(Debugger),
                 "the command interpreter has its state elsewhere");
}

} // namespace fastindex::plugin
