// Our `DWARFIndex`. The plugin stages the rows that a question can concern, and
// LLDB's own method then runs on just those.

#include "lldb/host/StockIndex.h"

using namespace llvm;

namespace fastindex::plugin {

static std::optional<Lookup> readQuestion(Method Which, Word Argument,
                                          const Features &Switches) {
  auto Named = [&](Table In) {
    return lookup::Name{asPointer<const char>(Argument), In};
  };
  auto Matching = [&](TableSet Tables) {
    return Switches.trusts(Feature::RegexFilter) ? readRegex(Argument, Tables)
                                                 : lookup::Matches{Tables};
  };
  switch (Which) {
  case Method::GlobalsByName:
    return Named(Table::Globals);
  case Method::GlobalsByRegex:
    return Matching(tableSet(Table::Globals));
  case Method::GlobalsOfUnit:
    return lookup::GlobalsOfUnit();
  case Method::ObjCMethods:
    return Named(Table::ObjCClasses);
  case Method::CompleteObjCClass:
  case Method::TypesByName:
    return Named(Table::Types);
  case Method::TypesByContext:
  case Method::FullyQualifiedType:
    return lookup::TypeNamed{nameInContext(Argument)};
  case Method::TypesWithQuery:
    return sdk::readTypeQuery(asPointer<void>(Argument));
  case Method::Namespaces:
  case Method::NamespacesWithParents:
    return Named(Table::Namespaces);
  case Method::FunctionsByName: {
    lookup::Function Asked = sdk::readLookupInfo(asPointer<void>(Argument));
    // A call in an expression takes any copy of an inline function.
    Asked.MayWantOne = Switches.uses(Feature::FirstMatch) &&
                       StringRef(Asked.BaseName).starts_with("_Z");
    return Asked;
  }
  case Method::FunctionsByRegex:
    return Matching(tableSet(Table::Basenames, Table::Fullnames));
  case Method::Dump:
    return lookup::Dump();
  case Method::Destructor:
  case Method::Preload:
  // For several names, LLDB comes back once for each.
  case Method::FunctionsByNames:
    break;
  }
  return std::nullopt;
}

/// False leaves the call to LLDB.
static bool answer(Hooks &Target, const Call &C) {
  Method Which = seam::layout().Slots[C.Slot];
  StockIndex Real(C.Of, C.Args[0]);
  FileHandle File = sdk::handleOf(Real.symbolFile());
  if (Which == Method::Destructor)
    Target.fileClosed(File);
  if (Which == Method::Preload)
    return Target.preload(File, Real.handle());
  std::optional<Lookup> Question =
      readQuestion(Which, C.Args[1], Target.features());
  if (!Question)
    return false;
  auto RunOn = [&](const StockTables &Rows, function_ref<void()> GoesOn) {
    auto Run = [&](const Arguments &Args) {
      if (C.Of == Class::DebugNamesIndex || Which == Method::Dump ||
          any_of(Rows, [](auto Staged) { return !Staged.empty(); }))
        Real.callStandIn(C.Slot, Args, Rows);
    };
    const auto *Function = std::get_if<lookup::Function>(&*Question);
    if (!Function || !Function->MayWantOne)
      return Run(C.Args);
    size_t Matches = 0;
    auto OnMatch = [&] {
      if (++Matches == 2)
        GoesOn();
    };
    watchMatches(C.Args, OnMatch, Run);
  };
  return Target.lookUp(File, Real.handle(), *Question, RunOn);
}

Word onIndexCall(Hooks &Target, const Call &C) {
  bool IsKnown = C.Of == Class::ManualIndex ||
                 Target.features().trusts(Feature::DebugNames);
  return IsKnown && answer(Target, C) ? 0 : C.forward();
}

} // namespace fastindex::plugin
