#include "lldb/host/bridge/LldbLineBreakpoint.h"
#include "lldb/API/SBDebugger.h"
#include "lldb/host/access/StandardLibrary.h"
#include "lldb/host/access/breakpoint/LineResolver.h"
#include "lldb/host/access/breakpoint/SourceSettings.h"
#include "lldb/host/access/debuginfo/Queries.h"
#include "lldb/host/seam/Seam.h"
#include "lldb/host/undeclared/DebugInfo.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace fastindex::plugin::bridge {

/// No probe can tell which release's rules a snapshot's search follows.
static bool isRelease() {
  StringRef Version = lldb::SBDebugger::GetVersionString();
  std::string Major = "version " + std::to_string(seam::layout().Major) + ".";
  return Version.contains(Major) && !Version.contains(Major + "0");
}

access::AddressSearch addressSearch() {
  Word Table = seam::vtable(Class::AddressResolver).pristine();
  return {Table, wordAt(Table, seam::layout()[Method::SearchCallback])};
}

lines::SourcePath LldbLineBreakpoint::askedFile() const {
  const access::FileSpec &Asked = access::requestOf(Resolver).File;
  return {StringRef(access::folderOf(Asked)).str(),
          StringRef(access::filenameOf(Asked)).str()};
}

Expected<lines::Query> LldbLineBreakpoint::query() const {
  access::LineRequest Asked = access::requestOf(Resolver);
  if (!isRelease())
    return createStringError("this LLDB is a snapshot or a fork");
  if (!PassesAll || !Asked.InAllUnits)
    return createStringError("it is limited to some compile units");
  if (Asked.Line == 0 || Asked.Line == UINT32_MAX)
    return createStringError("it has no line");
  if (Asked.HasWindowsPath)
    return createStringError("it has a Windows path");
  if (access::followsLinks(Resolver))
    return createStringError("target.source-realpath-prefixes is set");
  return lines::Query{
      askedFile(),         Asked.Line,
      Asked.Column,        Asked.IsExact,
      Asked.SkipsPrologue, lines::SearchRules::forLldb(seam::layout().Major)};
}

void LldbLineBreakpoint::prepareAddresses() {
  access::unitAt(File, UINT64_MAX - 1);
  Units = &units::addressMapOf(File);
}

std::optional<uint64_t> LldbLineBreakpoint::unitAt(uint64_t Address) const {
  if (uint64_t Offset; access::findUnit(*Units, Address, Offset))
    return Offset;
  return std::nullopt;
}

void LldbLineBreakpoint::sort(MutableArrayRef<lines::SortItem> Items) const {
  access::sortByKey(Items);
}

Error LldbLineBreakpoint::settle(const lines::Answer &Found) {
  access::LineRequest Asked = access::requestOf(Resolver);
  BumpPtrAllocator Memory;
  UniqueStringSaver Paths(Memory);
  std::vector<access::NewLocation> Locations;
  for (const auto &[Address, Prologue, Shown] : Found.Locations) {
    if (Shown && Asked.HasOffset)
      return createStringError("it has an offset from an inlined call");
    Locations.push_back({Address, Prologue});
    if (Shown)
      Locations.back() = {
          Address,     Prologue,    Paths.save(Shown->File.whole()).data(),
          Shown->Size, Shown->Line, Shown->Column};
  }
  for (const lines::Visit &Each : Found.Visits)
    access::parseFunctionAt(Owner, Each.Address, /*WithType=*/false);
  for (const lines::Visit &Each : Found.Visits)
    if (Each.ParsesType)
      access::parseFunctionAt(Owner, Each.Address, /*WithType=*/true);
  if (!access::addLocations(Resolver, Owner, Locations, addressSearch()))
    return createStringError("a row lies in no section");
  if (!access::deducesMappings(Resolver))
    return Error::success();
  std::optional<StringRef> Removed;
  if (Asked.RemovedPrefix.data())
    Removed = Asked.RemovedPrefix;
  for (const lines::SourcePath &Each : Found.Files)
    if (auto Mapping = lines::deduceMapping(askedFile(), Each, Removed))
      access::addDeducedMapping(Resolver, access::intern(Mapping->From),
                                access::intern(Mapping->To));
  return Error::success();
}

} // namespace fastindex::plugin::bridge
