// The hooks on a file and line breakpoint. Its resolver goes through the units
// of one module, and asks the breakpoint's filter about each.

#include "lldb/ModuleIndex.h"
#include "lldb/Session.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

struct Search {
  std::shared_ptr<ModuleIndex> Module;
  Word Filter;
  LineSearch::UnitSet Skipped;
  uint64_t TimesSkipped = 0;
};

thread_local Search *Current = nullptr;

Word searchModule(const Call &C) {
  sdk::SymbolFile *File =
      sdk::symbolFileOf(*asPointer<sdk::SymbolContext>(C.Args[2]));
  Search Own{File ? session::findModule(*File) : nullptr, C.Args[1]};
  if (!Own.Module)
    return C.forward();
  std::unique_lock Lock(*Own.Module->Held->info().ModuleMutex);
  ModuleStatus::Source Answerer = Own.Module->status().Answerer;
  if (Answerer != ModuleStatus::Stock)
    Own.Skipped = Own.Module->Lines.prepare(
        sdk::readLineQuery(*asPointer<sdk::LineResolver>(C.Args[0])),
        /*IsIndexed=*/Answerer != ModuleStatus::Undecided);

  // The search runs under the locks that it would have in stock LLDB.
  Lock.unlock();
  SaveAndRestore Scope(Current, &Own);
  Word Result = C.forward();
  Lock.lock();
  Own.Module->status().SkippedUnits += Own.TimesSkipped;
  return Result;
}

Word unitPasses(const Call &C) {
  if (!Current || Current->Filter != C.Args[0] ||
      !Current->Skipped.contains(asPointer<sdk::CompileUnit>(C.Args[1])))
    return C.forward();
  ++Current->TimesSkipped;
  return false;
}

} // namespace

Word onBreakpointCall(const Call &C) {
  return C.Of == Class::LineResolver ? searchModule(C) : unitPasses(C);
}

} // namespace fastindex::plugin
