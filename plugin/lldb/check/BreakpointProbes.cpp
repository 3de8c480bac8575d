#include "lldb/API/SBBreakpointLocation.h"
#include "lldb/API/SBFileSpecList.h"
#include "lldb/check/Probes.h"
#include "lldb/host/access/Module.h"
#include "lldb/host/access/breakpoint/LineResolver.h"
#include "lldb/host/access/breakpoint/SourceSettings.h"
#include "lldb/host/access/debuginfo/CompileUnit.h"
#include "lldb/host/access/debuginfo/Queries.h"
#include "lldb/host/bridge/LldbLineBreakpoint.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace fastindex::plugin {

Error probe::resolver(Lab &L) {
  Expected<lldb::SBTarget &> Target = L.Target.get();
  if (!Target)
    return Target.takeError();
  // No unit has the file, so the search parses no function.
  constexpr const char *Name = "probe-absent.h";
  constexpr uint32_t Line = 1234, Column = 5;
  lldb::SBFileSpec File(Name, /*resolve=*/false);
  lldb::SBFileSpecList Everywhere, Some;
  Some.Append(L.Plain.module().GetFileSpec());
  lldb::SBBreakpoint OnLine = Target->BreakpointCreateByLocation(File, Line, 0,
                                                                 Everywhere),
                     OnName = Target->BreakpointCreateByName("probe_absent"),
                     InModules = Target->BreakpointCreateByLocation(
                         File, Line, Column, 0, Some);
  BreakpointObjects Live(OnLine, OnName, InModules);
  for (auto [Of, Object] : {std::pair{Class::LineResolver, Live.LineResolver},
                            {Class::OpenFilter, Live.OpenFilter},
                            {Class::ModuleFilter, Live.ModuleFilter}})
    if (Error E = seam::install(Of, Object))
      return E;

  // Both breakpoints on a line are now resolved in the probe module.
  unsigned Searches = 0, Columns = 0;
  bool AskedOpen = false, AskedLimited = false;
  auto Unit =
      asWord(access::unitAt(L.Plain.symbolFile(), ProbeModule::InFunction));
  L.Plain.record(
      [&] { Target->AddModule(L.Plain.module()); },
      [&](const Call &C) {
        AskedOpen |= C.Of == Class::OpenFilter && C.Args[1] == Unit;
        AskedLimited |= C.Of == Class::ModuleFilter && C.Args[1] == Unit;
        if (C.Which != Method::SearchCallback ||
            !is_contained({Live.OpenFilter, Live.ModuleFilter}, C.Args[1]) ||
            !is_contained(peek(C.Args[2], 4), L.Plain.objects().Module))
          return;
        access::LineRequest Asked =
            access::requestOf(C.arg<access::LineResolver>(0));
        Searches += access::filenameOf(Asked.File) == access::intern(Name) &&
                    Asked.Line == Line &&
                    asWord(access::moduleOf(C.arg<access::SymbolContext>(2))) ==
                        L.Plain.objects().Module;
        Columns += Asked.Column == Column;
      });
  Target->DeleteAllBreakpoints();
  if (Searches != 2 || Columns != 1)
    return createStringError("a breakpoint has its location elsewhere");
  if (!AskedOpen || !AskedLimited)
    return createStringError("a breakpoint's filter has other methods");
  return require(access::unitIndex(*asPointer<access::CompileUnit>(Unit)) ==
                     ProbeModule::FullUnit,
                 "LLDB numbers its units in another way");
}

Error probe::locations(Lab &L) {
  Expected<lldb::SBTarget &> Target = L.Target.get();
  if (!Target)
    return Target.takeError();
  if (!access::hasDeclaredSettings(*Target))
    return createStringError("a target has its settings elsewhere");
  scope_exit Clear([&] { Target->DeleteAllBreakpoints(); });
  constexpr uint64_t Nowhere = 0x123456789;
  lldb::SBBreakpoint OnLine = Target->BreakpointCreateByLocation(
                         "probe-absent.h", 1),
                     OnAddress = Target->BreakpointCreateByAddress(Nowhere);
  Word ForLine = access::resolverOf(OnLine, 0),
       ForAddress = access::resolverOf(OnAddress, 1);
  if (!ForLine || !access::resolvesAddress(ForAddress, Nowhere) ||
      !access::hasDeclaredLocation(OnAddress))
    return createStringError("a breakpoint has its members elsewhere");
  if (Error E = seam::install(Class::AddressResolver, ForAddress))
    return E;

  // The second must be added although there is a first.
  const uint64_t Addresses[] = {ProbeModule::InFunction + 1,
                                ProbeModule::InFunction};
  bool ReadsDies = false;
  L.Plain.record(
      [&] {
        access::addLocations(
            *asPointer<access::LineResolver>(ForLine),
            *asPointer<access::Module>(L.Plain.objects().Module),
            {{Addresses[0]}, {Addresses[1]}}, bridge::addressSearch());
      },
      [&](const Call &C) { ReadsDies |= C.Which == Method::ResolveAddress; });
  bool AreThere = OnLine.GetNumLocations() == std::size(Addresses);
  for (auto [Index, Each] : enumerate(Addresses))
    AreThere &=
        OnLine.GetLocationAtIndex(Index).GetAddress().GetFileAddress() == Each;
  return require(AreThere && !ReadsDies, "LLDB adds a location in another way");
}

/// findKeptAnswer checks each declaration that it reads.
Error probe::nearestAnswer(Lab &L) {
  access::CompileUnit *Unit =
      access::unitAt(L.Plain.symbolFile(), ProbeModule::InFunction);
  lldb::SBFileSpec File("probe.mm", /*resolve=*/false);
  constexpr uint32_t LineInFunction = 4;
  uint64_t Address = 0;
  return require(Unit &&
                     access::findKeptAnswer(*Unit,
                                            unwrap<access::FileSpec>(File),
                                            LineInFunction, Address) &&
                     Address == ProbeModule::InFunction,
                 "a unit answers a line with another row");
}

} // namespace fastindex::plugin
