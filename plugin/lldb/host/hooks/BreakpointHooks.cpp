// The hooks on a file and line breakpoint. Its resolver goes through the units
// of one module, and asks the breakpoint's filter about each.

#include "lldb/host/access/Module.h"
#include "lldb/host/access/breakpoint/LineResolver.h"
#include "lldb/host/access/debuginfo/CompileUnit.h"
#include "lldb/host/bridge/LldbLineBreakpoint.h"
#include "lldb/host/hooks/HookTable.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace fastindex::plugin::bridge {

namespace {

struct Search {
  Word Filter;
  const UnitSet &Skipped;
  uint64_t TimesSkipped = 0;
};

thread_local Search *Current = nullptr;

} // namespace

Returned onLineSearch(Hooks &Target, const Call &C) {
  const Features &Switches = Target.features();
  access::Module *Owner = access::moduleOf(C.arg<access::SymbolContext>(2));
  access::SymbolFile *File =
      Owner ? access::symbolFileOf(*Owner, /*MayCreate=*/true) : nullptr;
  if (!File)
    return C.forward();
  auto &Resolver = C.arg<access::LineResolver>(0);
  // Any other filter may turn away the unit that has the nearest line.
  const void *Filter = asPointer<void>(C.Args[1]);
  bool PassesAll = seam::vtable(Class::OpenFilter).isOf(Filter) ||
                   seam::vtable(Class::ModuleFilter).isOf(Filter);
  if (LldbLineBreakpoint Pending(Resolver, *Owner, *File, PassesAll);
      Switches.uses(Feature::LineIndex) &&
      Target.placeBreakpoint(access::handleOf(*File), Pending))
    return access::SearchGoesOn;

  access::LineRequest Asked = access::requestOf(Resolver);
  Returned Result;
  auto Run = [&](const UnitSet &Skipped) {
    Search Own{C.Args[1], Skipped};
    SaveAndRestore Scope(Current, &Own);
    Result = C.forward();
    return Own.TimesSkipped;
  };
  auto AnswerOf = [&](UnitHandle Unit) -> std::optional<uint64_t> {
    if (uint64_t Address; access::findKeptAnswer(access::real(Unit), Asked.File,
                                                 Asked.Line, Address))
      return Address;
    return std::nullopt;
  };
  Target.searchLines(access::handleOf(*File),
                     {std::string(access::pathOf(Asked.File)), Asked.Line,
                      Asked.InAllUnits, Asked.Column != 0},
                     Run, PassesAll ? KeptAnswer(AnswerOf) : nullptr);
  return Result;
}

Returned onUnitPasses(Hooks &, const Call &C) {
  if (!Current || Current->Filter != C.Args[0] ||
      !Current->Skipped.contains(UnitHandle(C.Args[1])))
    return C.forward();
  ++Current->TimesSkipped;
  return false;
}

} // namespace fastindex::plugin::bridge
