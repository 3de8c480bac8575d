#include "lldb/API/SBModuleSpec.h"
#include "lldb/host/Probes.h"
#include "lldb/host/SdkSymbols.h"
#include "lldb/symbols/SymbolLoader.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace fastindex::plugin {

Error probe::symbolTable(LldbHost &Lldb, bool InternsDirectly) {
  std::string Path = ProbeModule::pathOf("symbols");
  if (Error E =
          joinErrors(ProbeModule::checkPresent(Path), Lldb.findDemangler()))
    return E;
  if (!seam::vtable(Class::Symbol).size())
    return createStringError("liblldb has no single vtable for a symbol");

  scope_exit Unload(lldb::SBModule::GarbageCollectAllocatedModules);
  lldb::SBModuleSpec Spec;
  Spec.SetFileSpec(lldb::SBFileSpec(Path.c_str(), /*resolve=*/false));
  lldb::SBModule Module(Spec);
  SymbolStatus Status{.Reason = "LLDB parses symbols by another method"};
  seam::Intercept Filler([&](const Call &C) -> Word {
    // The argument is only used once it is known to be the table.
    if (!C.is(Class::ElfFile, seam::layout().Sdk.ParseSymtab) ||
        !sdk::isOwnTable(C))
      return C.forward();
    Status = loadSymbols(Lldb, *sdk::symbolsToFill(C), {.Cache = false},
                         InternsDirectly);
    return 0;
  });
  size_t Count = Module.GetNumSymbols();
  std::string Problem = Status.Reason;
  if (Problem.empty() &&
      !Lldb.compareSymbols(Status.Module.Owner.lock().get(), Count,
                           [&](const Twine &Difference) {
                             if (Problem.empty())
                               Problem = Difference.str();
                           }))
    Problem = "LLDB keeps its symbols elsewhere";
  return Problem.empty() ? Error::success() : createStringError(Problem);
}

} // namespace fastindex::plugin
