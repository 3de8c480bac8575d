// A core's entry point that first spoils what we assume of LLDB, as $FAULT
// says. `swap A B` exchanges two slots of the index, `FIELD N` adds N to a
// field of the layout, and the other words make a member of the SDK's read
// wrongly.

#include "lldb/Core.h"
#include "lldb/host/access/Debugger.h"
#include "lldb/host/access/breakpoint/Locations.h"
#include "lldb/host/access/breakpoint/SourceSettings.h"
#include "lldb/host/access/debuginfo/AbbrevMap.h"
#include "lldb/host/access/debuginfo/Queries.h"
#include "lldb/host/access/symtab/MemberCheck.h"
#include "lldb/host/undeclared/KnownLayouts.h"
#include <map>
#include <sstream>

using namespace fastindex::plugin;

static std::string Kind;

// faulty-wraps.txt has the linker send the calls of these functions here.
#define WRAP(Function, Mangled)                                                \
  decltype(access::Function) real##Function asm(                               \
      "__real__ZN9fastindex6plugin6access" Mangled),                           \
      wrong##Function asm("__wrap__ZN9fastindex6plugin6access" Mangled)
WRAP(readLookupInfo, "14readLookupInfoEPKv");
WRAP(readTypeQuery, "13readTypeQueryEPv");
WRAP(hasJustSet, "10hasJustSetEmRKNS0_13HostAbbrevSetE");
WRAP(isOn, "4isOnEPKv");
WRAP(knowsInterpreter, "16knowsInterpreterERN4lldb10SBDebuggerE");
WRAP(hasDeclaredSettings, "19hasDeclaredSettingsERN4lldb8SBTargetE");
WRAP(resolverOf, "10resolverOfERN4lldb12SBBreakpointEm");
WRAP(addLocations,
     "12addLocationsERN12lldb_private26BreakpointResolverFileLineERNS2_"
     "6ModuleEN4llvm8ArrayRefINS1_11NewLocationEEENS1_13AddressSearchE");
WRAP(checkModuleMembers,
     "18checkModuleMembersERN4lldb8SBModuleERKNS0_13ModuleObjectsE");

access::FunctionQuery wrongreadLookupInfo(const void *Info) {
  access::FunctionQuery Query = realreadLookupInfo(Info);
  if (Kind == "function-scope")
    Query.FullName = Query.BaseName;
  return Query;
}

access::TypeQuery wrongreadTypeQuery(void *Opaque) {
  access::TypeQuery Query = realreadTypeQuery(Opaque);
  if (Kind == "type-scope")
    Query.Parent = Query.Wanted;
  return Query;
}

/// As in an LLDB that has another member in that place.
bool wronghasJustSet(Word Candidate, const HostAbbrevSet &Only) {
  return realhasJustSet(
      Candidate + (Kind == "abbreviations" ? sizeof(Word) : 0), Only);
}

bool wrongisOn(const void *Switch) {
  return realisOn(Switch) != (Kind == "setting");
}

bool wrongknowsInterpreter(lldb::SBDebugger &Debugger) {
  return realknowsInterpreter(Debugger) && Kind != "interpreter";
}

bool wronghasDeclaredSettings(lldb::SBTarget &Public) {
  return realhasDeclaredSettings(Public) && Kind != "target-members";
}

Word wrongresolverOf(lldb::SBBreakpoint &Public, size_t Count) {
  return realresolverOf(Public, Count + (Kind == "breakpoint-members"));
}

bool wrongaddLocations(access::LineResolver &Resolver, access::Module &In,
                       llvm::ArrayRef<access::NewLocation> Locations,
                       access::AddressSearch Through) {
  return realaddLocations(Resolver, In,
                          Locations.drop_back(Kind == "no-location"), Through);
}

/// As in a fork whose module has one more member at its start.
access::Problem wrongcheckModuleMembers(lldb::SBModule &Public,
                                        const ModuleObjects &Live) {
  ModuleObjects Moved = Live;
  Moved.Module += Kind == "module-members" ? sizeof(Word) : 0;
  Moved.ObjectFile += Kind == "object-members" ? sizeof(Word) : 0;
  return realcheckModuleMembers(Public, Moved);
}

bool fastindexStart(lldb::SBDebugger &Debugger, bool IsLastChance) {
  Layout Wrong = expectedLayout();
  int A = 0, B = 0;
  std::istringstream(llvm::StringRef(std::getenv("FAULT")).str()) >> Kind >>
      A >> B;
  const std::map<std::string, unsigned *> Fields = {
      {"time", &Wrong.IndexTime},
      {"file", &Wrong.SymbolFile},
      {"units", &Wrong.UnitsToAvoid},
      {"signatures", &Wrong.SignaturesToAvoid},
      {"tables", &Wrong.Tables},
      {"indexed", &Wrong.Indexed},
      {"fallback", &Wrong.Fallback},
      {"callback", &Wrong.FunctionCallback},
      {"regex-program", &Wrong.RegexProgram},
      {"regex-error", &Wrong.RegexError},
      {"regex-guts", &Wrong.RegexGuts},
      {"regex-flags", &Wrong.RegexFlags},
      {"pool-shard", &Wrong.PoolShard},
      {"pool-map", &Wrong.PoolMap},
      {"lock-size", &Wrong.SharedMutexSize},
      {"parse-symtab", &Wrong[Method::ParseSymtab]},
      {"resolve-address", &Wrong[Method::ResolveAddress]},
      {"by-regex", &Wrong[Method::FindFunctionsByRegex]},
      {"by-name", &Wrong[Method::FindFunctionsByName]},
      {"format-object", &Wrong[Method::FormatObject]},
      {"forced", &Wrong[Method::IsForcefullyCompleted]},
      {"summary-size", &Wrong[Class::TextSummary]},
      {"type-system-size", &Wrong[Class::TypeSystem]},
      {"get-symtab", &Wrong[Method::GetSymtab]},
      {"parse-lines", &Wrong[Method::ParseLineTable]},
      {"parse-blocks", &Wrong[Method::ParseBlocks]},
      {"read-section", &Wrong[Method::ReadSectionData]},
      {"mutex", &Wrong[Method::GetModuleMutex]},
      {"debug-size", &Wrong[Method::AskedOfSplitFiles]},
      {"list-split", &Wrong[Method::ListSplitFiles]},
      {"load-address", &Wrong[Method::SetLoadAddress]},
      {"search", &Wrong[Method::SearchCallback]},
      {"unit-passes", &Wrong[Method::CompUnitPasses]},
      {"parse-type", &Wrong[Method::ParseType]},
      {"unit-file", &Wrong.FileOfUnit},
      {"do-execute", &Wrong[Method::DoExecute]},
      {"command-size", &Wrong[Class::LookupCommand]},
      {"parser-size", &Wrong[Class::TypeParser]},
      {"index-size", &Wrong[Class::ManualIndex]},
      {"names-size", &Wrong[Class::DebugNamesIndex]},
      {"file-size", &Wrong[Class::SymbolFile]},
      {"split-size", &Wrong[Class::SplitSymbolFile]},
      {"bare-size", &Wrong[Class::BareSymbolFile]},
      {"elf-size", &Wrong[Class::ElfFile]},
      {"module-size", &Wrong[Class::Module]},
      {"symbol-size", &Wrong[Class::Symbol]},
      {"resolver", &Wrong[Class::LineResolver]},
      {"address-resolver", &Wrong[Class::AddressResolver]},
      {"filter", &Wrong[Class::OpenFilter]}};
  auto IndexSlot = [&](unsigned Slot) -> unsigned & {
    return *std::find(Wrong.Slots, Wrong.Slots + IndexMethods, Slot);
  };
  if (Kind == "swap")
    std::swap(IndexSlot(A), IndexSlot(B));
  else if (Kind == "value")
    Wrong.IndexedValue = Wrong.IndexedValue == 1 ? Wrong.OnceDone : 1;
  else if (Kind == "probing")
    Wrong.Maps =
        Wrong.Maps == Hashing::Linear ? Hashing::AsOurs : Hashing::Linear;
  else if (A)
    *Fields.at(Kind) += A;
  return start(Debugger, Wrong, IsLastChance);
}
