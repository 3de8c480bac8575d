#include "lldb/check/ProbeModule.h"
#include "lldb/API/SBModuleSpec.h"
#include "lldb/API/SBSymbolContextList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"
#include <dlfcn.h>

using namespace llvm;

namespace fastindex::plugin {

std::string ProbeFile::pathOf(StringRef Form) {
  Dl_info Core{};
  dladdr(reinterpret_cast<void *>(&pathOf), &Core);
  return (sys::path::parent_path(Core.dli_fname) + "/probe-" + Form + ".elf")
      .str();
}

Error ProbeFile::checkPresent(const std::string &Path) {
  std::error_code Problem = sys::fs::access(Path, sys::fs::AccessMode::Exist);
  return Problem ? createFileError(Path, Problem) : Error::success();
}

ProbeFile::~ProbeFile() {
  Module.Clear();
  lldb::SBModule::GarbageCollectAllocatedModules();
}

Error ProbeFile::open() {
  if (Error E = checkPresent(Path))
    return E;
  lldb::SBModuleSpec Spec;
  Spec.SetFileSpec(lldb::SBFileSpec(Path.c_str(), /*resolve=*/false));
  Module = lldb::SBModule(Spec);
  return Module.IsValid() ? Error::success()
                          : createStringError("LLDB cannot open " + Path);
}

/// `ManualDWARFIndex` takes these from its base class. They only lead to
/// others.
static bool isInherited(Method Which) {
  return is_contained({Method::FullyQualifiedType, Method::TypesWithQuery,
                       Method::NamespacesWithParents, Method::FunctionsByNames},
                      Which);
}

ProbeModule::ProbeModule(StringRef Form, Class Of)
    : ProbeFile(Form), Of(Of),
      Recorder([this](const Call &C) { return onCall(C); }) {}

Returned ProbeModule::onCall(const Call &C) {
  if (Current)
    Current(C);
  if (C.Which == Method::ReadSectionData)
    SectionsRead.push_back(SectionHandle(C.Args[1]));
  if (C.Which == Method::CalculateAbilities)
    OpenedFile = C.Args[0];
  if (C.Of != Of || !Live || C.Args[0] != Live->Index)
    return C.forward();
  Called.push_back(C.Which);
  return isInherited(C.Which) && !HasBlankArguments ? C.forward() : Returned();
}

std::vector<Method> ProbeModule::record(function_ref<void()> Action,
                                        Listener Sees) {
  SaveAndRestore Scope(Current, Sees);
  Called.clear();
  Action();
  return Called;
}

std::vector<Method> ProbeModule::poke(access::Poke Which, Listener Sees) {
  SaveAndRestore Scope(HasBlankArguments, Which != access::Poke::Namespace);
  return record([&] { access::poke(symbolFile(), Which); }, Sees);
}

Error ProbeModule::open() {
  if (Error E = ProbeFile::open())
    return E;
  Live.emplace(module());
  if (!seam::vtable(Of).size())
    if (Error E = seam::install(Of, Live->Index))
      return E;
  if (!OpenedFile || OpenedFile != Live->SymbolFile ||
      vptrOf(Live->Index) != seam::vtable(Of).live())
    return createStringError(
        "LLDB did not load the probe module through the hooks");
  std::vector<Method> Route = {Method::FunctionsByName};
  if (seam::layout().has(Method::FunctionsByNames))
    Route.insert(Route.begin(), Method::FunctionsByNames);
  record([&] {
    module().FindFunctions("probe_function", lldb::eFunctionNameTypeFull);
  });
  if (Called.empty() || Called.back() != Route.back() ||
      !all_of(Called, [&](Method Each) { return is_contained(Route, Each); }))
    return createStringError("a function lookup reached the wrong slot");
  return Error::success();
}

} // namespace fastindex::plugin
