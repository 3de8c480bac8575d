#include "lldb/check/Probes.h"
#include "lldb/host/access/debuginfo/CompileUnit.h"
#include "lldb/host/access/debuginfo/Function.h"
#include "lldb/host/bridge/PrivateMutex.h"
#include "lldb/host/undeclared/DebugInfo.h"
#include "lldb/units/AbbrevSets.h"
#include "lldb/units/DieFlattener.h"
#include "lldb/units/LineTables.h"

using namespace llvm;

namespace fastindex::plugin {

using probe::Lab;
using probe::require;

static Sections sectionsOf(Lab &L) {
  ObjectInfo Info =
      L.Lldb.Objects.describe(L.Plain.handle(), /*IsSplit=*/false);
  Sections Data;
  for (SectionKind Kind : {SectionKind::Info, SectionKind::Types,
                           SectionKind::Abbrev, SectionKind::Line})
    Data[Kind] = L.Lldb.Objects.readSection(Info[Kind].Handle).Data;
  return Data;
}

Error probe::addressMap(Lab &L) {
  ProbeModule &Plain = L.Plain;
  Expected<UnitRangeReader> Reader = UnitRangeReader::create(sectionsOf(L), 0);
  Expected<std::vector<UnitRange>> Ranges =
      Reader ? Reader->read() : Reader.takeError();
  if (!Ranges)
    return Ranges.takeError();
  if (Ranges->size() != 1)
    return createStringError(Plain.path() + " has other ranges");
  if (Error E = units::findAddressMap(Plain.symbolFile(), Ranges->front()))
    return E;
  bool Seen = false;
  Plain.record([&] { access::unitAt(Plain.symbolFile(), 0); },
               [&](const Call &C) {
                 Seen |= C.is(Class::SymbolFile, Method::ResolveAddress) &&
                         uint32_t(C.Args[2]) == lldb::eSymbolContextCompUnit;
               });
  return require(Seen, "LLDB resolves an address by another method");
}

static constexpr uint32_t FullUnit = ProbeModule::FullUnit;

static Expected<std::unique_ptr<UnitTable>> unitsOf(Lab &L) {
  Expected<std::unique_ptr<UnitTable>> File = UnitTable::create(sectionsOf(L));
  if (File && (*File)->units().size() <= FullUnit)
    return createStringError(L.Plain.path() + " has other units");
  return File;
}

Error probe::dieTables(Lab &L) {
  ProbeModule &Plain = L.Plain;
  Expected<std::unique_ptr<UnitTable>> File = unitsOf(L);
  if (!File)
    return File.takeError();
  ArrayRef<Unit> Units = (*File)->units();
  std::vector<HostDie> Dies = DieFlattener().flatten(**File, Units[FullUnit]);
  if (Dies.empty())
    return createStringError(Plain.path() + " has other DIEs");
  return units::findDieTables(Plain.symbolFile(), Units.size(), FullUnit, Dies);
}

Error probe::abbreviations(Lab &L) {
  auto Ours = readAbbrevSets(sectionsOf(L)[SectionKind::Abbrev]);
  if (!Ours || Ours->Sets.size() != 1)
    return createStringError(L.Plain.path() + " has other abbreviations");
  return units::findAbbrevs(L.Plain.symbolFile(), Ours->Sets.front());
}

Error probe::lineTables(Lab &L) {
  ProbeModule &Plain = L.Plain;
  Expected<std::unique_ptr<UnitTable>> File = unitsOf(L);
  if (!File)
    return File.takeError();
  access::CompileUnit *Unit =
      access::unitAt(Plain.symbolFile(), ProbeModule::InFunction);
  if (!Unit || access::unitIndex(*Unit) != FullUnit || access::hasLines(*Unit))
    return createStringError("LLDB numbers its units in another way");
  L.Lldb.Units.giveLines(access::handleOf(*Unit),
                         makeLineTable(**File, (*File)->units()[FullUnit], 0));
  bool Seen = false;
  Plain.record([&] { access::parseLineTable(Plain.symbolFile(), *Unit); },
               [&](const Call &C) {
                 Seen |= C.is(Class::SymbolFile, Method::ParseLineTable) &&
                         C.Args[1] == asWord(Unit);
               });
  return require(Seen && L.Lldb.Stock.hasSameLines(Plain.handle(),
                                                   access::handleOf(*Unit)),
                 "LLDB makes its line tables in another way");
}

/// Looks on before anything is substituted, which in a wrong slot would crash.
static Error checkMutexSlot(ProbeModule &Plain) {
  Word Real = asWord(&access::moduleMutex(Plain.symbolFile()));
  bool Seen = false;
  Plain.record([&] { access::moduleMutex(Plain.symbolFile()); },
               [&](const Call &C) {
                 Seen |= C.is(Class::SymbolFile, Method::GetModuleMutex) &&
                         C.forward() == Real;
               });
  return require(Seen, "a symbol file gives its mutex by another method");
}

static Error takesMutex(function_ref<void()> Work) {
  return require(bridge::withPrivateMutex(Work).Mutex,
                 "LLDB does not ask the symbol file for its mutex");
}

Error probe::unitWorkers(Lab &L) {
  ProbeModule &Plain = L.Plain;
  if (Error E = checkMutexSlot(Plain))
    return E;
  if (Error E = takesMutex(
          [&] { Plain.index().findDie(Plain.index().tables()[0][0]); }))
    return E;
  return takesMutex([&] { access::linkSplitUnit(Plain.symbolFile(), 0); });
}

Error probe::lineWorkers(Lab &L) {
  ProbeModule &Plain = L.Plain;
  if (Error E = checkMutexSlot(Plain))
    return E;
  access::SymbolFile &File = Plain.symbolFile();
  access::CompileUnit *Unit = access::unitAt(File, ProbeModule::InFunction);
  if (!Unit)
    return createStringError("LLDB finds no unit for an address");
  bridge::Substitutions Made = bridge::withPrivateMutex(
      [&] { access::findFunctionAt(File, ProbeModule::InFunction); });
  if (!Made.TypeSystem || !Made.Mutex)
    return createStringError(
        "LLDB does not ask the symbol file for its type system");
  return takesMutex([&] { access::parseLineTable(File, *Unit); });
}

Error probe::blocks(Lab &L) {
  lldb::SBFunction Public = L.Plain.module()
                                .ResolveFileAddress(ProbeModule::InFunction)
                                .GetFunction();
  access::Function *Parsed = nullptr;
  L.Plain.record([&] { Public.GetBlock(); },
                 [&](const Call &C) {
                   if (C.is(Class::SymbolFile, Method::ParseBlocks))
                     Parsed = &C.arg<access::Function>(1);
                 });
  if (!Parsed || !access::hasDeclaredMembers(*Parsed, Public))
    return createStringError("LLDB reads a function's blocks in another way");
  constexpr uint64_t FirstDie = 11;
  return require(bridge::withPrivateMutex([&] {
                   access::makeScopeAt(L.Plain.symbolFile(), FirstDie);
                 }).TypeSystem,
                 "LLDB makes a scope without asking for a type system");
}

} // namespace fastindex::plugin
