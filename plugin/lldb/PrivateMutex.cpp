#include "lldb/PrivateMutex.h"
#include "fastindex/support/WorkerPool.h"

using namespace llvm;

namespace fastindex::plugin {

Substitutions withPrivateMutex(function_ref<void()> Work) {
  static const sdk::VirtualSlots Slots = sdk::virtualSlots();
  std::recursive_mutex Private;
  Substitutions Made;
  seam::Intercept Substitute([&](const Call &C) {
    if (C.Of == Class::SymbolFile && C.Slot == Slots.GetModuleMutex) {
      Made.Mutex = true;
      return asWord(&Private);
    }
    if (C.Of == Class::SymbolFile && C.Slot == Slots.GetTypeSystem) {
      Made.TypeSystem = true;
      // The first argument is where the result goes.
      sdk::makeNoTypeSystem(asPointer<void>(C.Args[0]));
      return C.Args[0];
    }
    return onFileCall(C);
  });
  Work();
  return Made;
}

/// A subclass, such as WebAssembly's, has a vtable of its own with no hooks. A
/// worker would wait for the real mutex for ever.
unsigned workersInside(const sdk::SymbolFile &File) {
  return *asPointer<Word>(asWord(&File)) ==
                 seam::vtable(Class::SymbolFile).live()
             ? threadLimit()
             : 1;
}

void parallelInside(const sdk::SymbolFile &File, size_t Items,
                    function_ref<void(size_t)> Body) {
  parallelFor(Items, workersInside(File),
              [&](size_t I, unsigned) { withPrivateMutex([&] { Body(I); }); });
}

} // namespace fastindex::plugin
