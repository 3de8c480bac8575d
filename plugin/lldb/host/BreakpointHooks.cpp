// The hooks on a file and line breakpoint. Its resolver goes through the units
// of one module, and asks the breakpoint's filter about each.

#include "lldb/host/SdkBreakpoints.h"
#include "lldb/host/Seam.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

struct Search {
  Word Filter;
  const UnitSet &Skipped;
  uint64_t TimesSkipped = 0;
};

thread_local Search *Current = nullptr;

/// Only a target has resolvers, and making one would show. So this part of the
/// self-check waits for the first real breakpoint.
bool canRead(Features &Switches, sdk::LineResolver &Resolver) {
  static const bool IsKnown = sdk::knowsResolver(Resolver);
  if (!IsKnown)
    for (Feature Each : {Feature::SkipUnits, Feature::ReadLines})
      Switches.failOn(
          Each, createStringError("a breakpoint has its location elsewhere"));
  return IsKnown;
}

Word searchModule(Hooks &Target, const Call &C) {
  Features &Switches = Target.features();
  auto &Resolver = *asPointer<sdk::LineResolver>(C.Args[0]);
  if ((!Switches.uses(Feature::SkipUnits) &&
       !Switches.uses(Feature::ReadLines)) ||
      !canRead(Switches, Resolver))
    return C.forward();
  sdk::SymbolFile *File =
      sdk::symbolFileOf(*asPointer<sdk::SymbolContext>(C.Args[2]));
  if (!File)
    return C.forward();
  Word Result = 0;
  auto Run = [&](const UnitSet &Skipped) {
    Search Own{C.Args[1], Skipped};
    SaveAndRestore Scope(Current, &Own);
    Result = C.forward();
    return Own.TimesSkipped;
  };
  auto AnswerOf = [&](UnitHandle Unit) {
    return sdk::keptAnswer(*std::bit_cast<sdk::CompileUnit *>(Unit), Resolver);
  };
  // Any other filter may turn away the unit that has the nearest line.
  bool PassesAll = is_contained({seam::vtable(Class::OpenFilter).live(),
                                 seam::vtable(Class::ModuleFilter).live()},
                                *asPointer<Word>(C.Args[1]));
  Target.searchLines(sdk::handleOf(*File), sdk::readLineQuery(Resolver), Run,
                     PassesAll ? KeptAnswer(AnswerOf) : nullptr);
  return Result;
}

Word unitPasses(const Call &C) {
  if (!Current || Current->Filter != C.Args[0] ||
      !Current->Skipped.contains(UnitHandle(C.Args[1])))
    return C.forward();
  ++Current->TimesSkipped;
  return false;
}

} // namespace

Word onBreakpointCall(Hooks &Target, const Call &C) {
  return C.Of == Class::LineResolver ? searchModule(Target, C) : unitPasses(C);
}

} // namespace fastindex::plugin
