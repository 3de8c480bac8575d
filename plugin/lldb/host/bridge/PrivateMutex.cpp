#include "lldb/host/bridge/PrivateMutex.h"
#include "lldb/host/access/debuginfo/SymbolFile.h"
#include "lldb/host/seam/Seam.h"
#include <mutex>

using namespace llvm;

namespace fastindex::plugin::bridge {

Substitutions withPrivateMutex(function_ref<void()> Work) {
  // It is the system's in every C++ library.
  std::recursive_mutex Private;
  Substitutions Made;
  seam::Intercept Substitute([&](const Call &C) -> Returned {
    if (C.is(Class::SymbolFile, Method::GetModuleMutex)) {
      Made.Mutex = true;
      return asWord(&Private);
    }
    if (C.is(Class::SymbolFile, Method::GetTypeSystem)) {
      Made.TypeSystem = true;
      // The first argument is where the result goes.
      access::makeNoTypeSystem(asPointer<void>(C.Args[0]));
      return C.Args[0];
    }
    // The plugin's own state is not for workers.
    return C.Of == Class::SymbolFile ? C.forward() : C.handle();
  });
  Work();
  return Made;
}

} // namespace fastindex::plugin::bridge
