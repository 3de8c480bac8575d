#include "lldb/host/ProbeModule.h"
#include "lldb/API/SBModuleSpec.h"
#include "lldb/API/SBSymbolContextList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"
#include <dlfcn.h>

using namespace llvm;

namespace fastindex::plugin {

std::string ProbeModule::pathOf(StringRef Form) {
  Dl_info Core{};
  dladdr(reinterpret_cast<void *>(&pathOf), &Core);
  return (sys::path::parent_path(Core.dli_fname) + "/probe-" + Form + ".elf")
      .str();
}

Error ProbeModule::checkPresent(const std::string &Path) {
  std::error_code Problem = sys::fs::access(Path, sys::fs::AccessMode::Exist);
  return Problem ? createFileError(Path, Problem) : Error::success();
}

ProbeModule::ProbeModule(StringRef Form, Class Of)
    : Of(Of), Path(pathOf(Form)),
      Recorder([this](const Call &C) { return onCall(C); }) {}

ProbeModule::~ProbeModule() {
  Module.Clear();
  lldb::SBModule::GarbageCollectAllocatedModules();
}

Word ProbeModule::onCall(const Call &C) {
  if (Listener)
    Listener(C);
  if (C.is(Class::ElfFile, seam::layout().Sdk.ReadSectionData))
    SectionsRead.push_back(SectionHandle(C.Args[1]));
  if (C.is(Class::SymbolFile, seam::layout().Sdk.CalculateAbilities))
    File = asPointer<sdk::SymbolFile>(C.Args[0]);
  if (C.Of != Of)
    return C.forward();
  Method Which = seam::layout().Slots[C.Slot];
  Called.push_back(Which);
  if (!IndexObject)
    IndexObject = C.Args[0];
  // The shape check has proved which slots these are. The inherited ones only
  // lead to others.
  bool IsHarmless = Which == Method::Destructor ||
                    seam::vtable(Of).original(C.Slot) ==
                        seam::vtable(Class::AppleIndex).original(C.Slot);
  return IsHarmless ? C.forward() : 0;
}

std::vector<Method>
ProbeModule::record(function_ref<void()> Action,
                    function_ref<void(const Call &)> NewListener) {
  SaveAndRestore Scope(Listener, NewListener);
  Called.clear();
  Action();
  return Called;
}

Error ProbeModule::open() {
  if (Error E = checkPresent(Path))
    return E;
  lldb::SBModuleSpec Spec;
  Spec.SetFileSpec(lldb::SBFileSpec(Path.c_str(), /*resolve=*/false));
  Module = lldb::SBModule(Spec);
  Module.FindFunctions("probe_function", lldb::eFunctionNameTypeFull);
  if (!File || !IndexObject)
    return createStringError(
        "LLDB did not load the probe module through the hooks");
  if (Called.back() != Method::FunctionsByName)
    return createStringError("a function lookup reached the wrong slot");
  return Error::success();
}

} // namespace fastindex::plugin
