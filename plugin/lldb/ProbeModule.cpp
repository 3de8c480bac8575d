#include "lldb/ProbeModule.h"
#include "lldb/API/SBModuleSpec.h"
#include "lldb/API/SBSymbolContextList.h"
#include <sys/mman.h>

using namespace llvm;

extern "C" const uint8_t *const FastindexPlainProbe[2],
    *const FastindexNamesProbe[2];

namespace fastindex::plugin {

ProbeModule::ProbeModule(Class Of)
    : Of(Of), Image(memfd_create("fastindex-probe", MFD_CLOEXEC)),
      Scratch(memfd_create("fastindex-scratch", MFD_CLOEXEC)),
      Path("/proc/self/fd/" + std::to_string(Image.get())),
      Recorder([this](const Call &C) { return onCall(C); }) {}

ProbeModule::~ProbeModule() {
  Module.Clear();
  lldb::SBModule::GarbageCollectAllocatedModules();
}

Bytes ProbeModule::image() const {
  const auto &Range =
      Of == Class::ManualIndex ? FastindexPlainProbe : FastindexNamesProbe;
  return {Range[0], Range[1]};
}

Word ProbeModule::onCall(const Call &C) {
  SawSectionRead |= C.Of == Class::ElfFile;
  if (C.Of == Class::SymbolFile &&
      C.Slot == sdk::virtualSlots().CalculateAbilities)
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

std::vector<Method> ProbeModule::record(function_ref<void()> Action) {
  Called.clear();
  Action();
  return Called;
}

Error ProbeModule::open() {
  if (!Image || !Scratch ||
      write(Image.get(), image().data(), image().size()) !=
          ssize_t(image().size()))
    return errnoError("cannot make the probe module");
  lldb::SBModuleSpec Spec;
  Spec.SetFileSpec(lldb::SBFileSpec(Path.c_str(), /*resolve=*/false));
  Module = lldb::SBModule(Spec);
  Module.FindFunctions("probe_function", lldb::eFunctionNameTypeFull);
  if (!File || !IndexObject || !SawSectionRead)
    return createStringError(
        "LLDB did not load the probe module through the hooks");
  if (Called.back() != Method::FunctionsByName)
    return createStringError("a function lookup reached the wrong slot");
  return Error::success();
}

bool ProbeModule::isReadable(const void *Address, size_t Size) const {
  return Size <= 4096 &&
         pwrite(Scratch.get(), Address, Size, 0) == ssize_t(Size);
}

} // namespace fastindex::plugin
