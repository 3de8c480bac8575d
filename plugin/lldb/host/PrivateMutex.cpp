#include "lldb/host/PrivateMutex.h"

using namespace llvm;

namespace fastindex::plugin {

Substitutions withPrivateMutex(function_ref<void()> Work) {
  const SdkSlots &Slots = seam::layout().Sdk;
  std::recursive_mutex Private;
  Substitutions Made;
  seam::Intercept Substitute([&](const Call &C) {
    if (C.is(Class::SymbolFile, Slots.GetModuleMutex)) {
      Made.Mutex = true;
      return asWord(&Private);
    }
    if (C.is(Class::SymbolFile, Slots.GetTypeSystem)) {
      Made.TypeSystem = true;
      // The first argument is where the result goes.
      sdk::makeNoTypeSystem(asPointer<void>(C.Args[0]));
      return C.Args[0];
    }
    // The plugin's own state is not for workers.
    return C.Of == Class::SymbolFile ? C.forward() : C.handle();
  });
  Work();
  return Made;
}

} // namespace fastindex::plugin
