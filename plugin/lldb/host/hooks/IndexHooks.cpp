// Our `DWARFIndex`. The plugin stages the rows that a question can concern, and
// LLDB's own method then runs on just those.

#include "lldb/API/SBModule.h"
#include "lldb/API/SBTarget.h"
#include "lldb/API/SBValueList.h"
#include "lldb/host/access/debuginfo/Queries.h"
#include "lldb/host/hooks/HookTable.h"
#include "lldb/host/undeclared/DebugInfo.h"
#include "lldb/host/undeclared/DwarfIndex.h"
#include "lldb/host/undeclared/RegularExpression.h"

using namespace llvm;

namespace fastindex::plugin::bridge {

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
  case Method::TypesWithQuery: {
    auto [Wanted, Parent, WantsAll] =
        access::readTypeQuery(asPointer<void>(Argument));
    return lookup::TypeInScope{Wanted, Parent, WantsAll};
  }
  case Method::Namespaces:
  case Method::NamespacesWithParents:
    return Named(Table::Namespaces);
  case Method::FunctionsByName: {
    auto [Full, Base, Tables] =
        access::readLookupInfo(asPointer<void>(Argument));
    // A call in an expression takes any copy of an inline function.
    return lookup::Function{Full, Base, Tables,
                            Switches.uses(Feature::FirstMatch) &&
                                StringRef(Base).starts_with("_Z")};
  }
  case Method::FunctionsByRegex:
    return Matching(tableSet(Table::Basenames, Table::Fullnames));
  case Method::Dump:
    return lookup::Dump();
  default:
    // For several names, LLDB comes back once for each.
    break;
  }
  return std::nullopt;
}

/// LLDB's method for a unit passes over the rows that lie outside it. The one
/// for a name takes the same callback.
static void addImportedGlobals(Hooks &Target, const Call &C,
                               const DwarfIndex &Real) {
  FileHandle File = access::handleOf(Real.symbolFile());
  if (MovedDwarf *Moved = Target.movedDwarf(File))
    Target.lookUp(
        File, Real.handle(),
        lookup::GlobalsOfImports{units::numberOf(Real.symbolFile(), C.Args[1]),
                                 Moved->Declared},
        [&](const HostTables &Rows, function_ref<void()>) {
          Real.manual().callStandIn(Method::GlobalsByName,
                                    {0, 0, C.Args[2], C.Args[3]}, Rows);
        });
}

/// False leaves the call to LLDB.
static bool answer(Hooks &Target, const Call &C) {
  Method Which = C.Which;
  DwarfIndex Real(C.Of, C.Args[0]);
  FileHandle File = access::handleOf(Real.symbolFile());
  if (Which <= Method::DeletingDestructor)
    Target.fileClosed(File);
  if (Which == Method::Preload)
    return Target.preload(File, Real.handle());
  std::optional<Lookup> Question =
      readQuestion(Which, C.Args[1], Target.features());
  if (!Question)
    return false;
  auto RunOn = [&](const HostTables &Rows, function_ref<void()> GoesOn) {
    auto Run = [&](const Arguments &Args) {
      if (C.Of == Class::DebugNamesIndex || Which == Method::Dump ||
          any_of(Rows, [](auto Staged) { return !Staged.empty(); }))
        Real.callStandIn(Which, Args, Rows);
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
  if (!Target.lookUp(File, Real.handle(), *Question, RunOn))
    return false;
  if (Which == Method::GlobalsOfUnit)
    addImportedGlobals(Target, C, Real);
  return true;
}

Returned onIndexCall(Hooks &Target, const Call &C) {
  return answer(Target, C) ? Returned() : C.forward();
}

void findIndexes(lldb::SBDebugger &Debugger, Hooks &Target) {
  seam::Intercept Listener([&](const Call &C) {
    if (!C.isOnIndex() || C.Which <= Method::DeletingDestructor)
      return C.forward();
    DwarfIndex Real(C.Of, C.Args[0]);
    Target.indexFound(access::handleOf(Real.symbolFile()), Real.handle());
    return Returned();
  });
  for (uint32_t T = 0; T < Debugger.GetNumTargets(); ++T) {
    lldb::SBTarget Each = Debugger.GetTargetAtIndex(T);
    for (uint32_t M = 0; M < Each.GetNumModules(); ++M)
      Each.GetModuleAtIndex(M).FindGlobalVariables(Each, "fastindex", 1);
  }
}

} // namespace fastindex::plugin::bridge
