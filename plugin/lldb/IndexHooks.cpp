// Our `DWARFIndex`. Each method stages the rows that its question can concern,
// and LLDB's own method then runs on just those.

#include "lldb/ModuleIndex.h"
#include "lldb/Session.h"
#include "lldb/StagedRows.h"

using namespace llvm;

namespace fastindex::plugin {

static Error stageFunctions(StagedRows &Rows, sdk::FunctionQuery Query) {
  bool IsQualified =
      Query.FullName && Query.BaseName && Query.FullName != Query.BaseName;
  return Rows.addName(
      Query.BaseName, Query.Tables,
      IsQualified && !session::settings()->Strict
          ? RowFilter::forFunction(Query.FullName, Query.BaseName)
          : RowFilter());
}

static Error stage(StagedRows &Rows, Method Which, Word Question) {
  const char *Name = asPointer<const char>(Question);
  switch (Which) {
  case Method::GlobalsByName:
    return Rows.addName(Name, tableSet(Table::Globals));
  case Method::GlobalsByRegex:
    return Rows.addMatches(readRegex(Question), tableSet(Table::Globals));
  case Method::ObjCMethods:
    return Rows.addName(Name, tableSet(Table::ObjCClasses));
  case Method::CompleteObjCClass:
  case Method::TypesByName:
    return Rows.addName(Name, tableSet(Table::Types));
  case Method::TypesByContext:
  case Method::FullyQualifiedType:
    return Rows.addText(nameInContext(Question), tableSet(Table::Types));
  case Method::TypesWithQuery: {
    sdk::TypeQueryNames Query = sdk::readTypeQuery(asPointer<void>(Question));
    return Rows.addName(Query.Name, tableSet(Table::Types),
                        RowFilter::forType(Query.Parent));
  }
  case Method::Namespaces:
  case Method::NamespacesWithParents:
    return Rows.addName(Name, tableSet(Table::Namespaces));
  case Method::FunctionsByName:
    return stageFunctions(Rows, sdk::readLookupInfo(asPointer<void>(Question)));
  case Method::FunctionsByRegex:
    return Rows.addMatches(readRegex(Question),
                           tableSet(Table::Basenames, Table::Fullnames));
  case Method::Dump:
    return Rows.addEverything();
  case Method::Destructor:
  case Method::Preload:
  case Method::GlobalsOfUnit:
  case Method::FunctionsByNames:
    break;
  }
  return Error::success();
}

static bool visitsEveryRow(Method Which, Word Question) {
  return Which == Method::FunctionsByName ||
         Which == Method::FunctionsByRegex ||
         (Which == Method::TypesWithQuery &&
          sdk::readTypeQuery(asPointer<void>(Question)).WantsAll);
}

/// Fails, before LLDB has seen any row, if the index is damaged.
static Error answer(const Call &C, Method Which, ModuleIndex &Module,
                    const Index &Names,
                    std::unique_lock<std::recursive_mutex> &Lock) {
  if (Error E = Names.storage().checkStillThere())
    return E;
  StagedRows Rows(Names);
  if (Error E = stage(Rows, Which, C.Args[1]))
    return E;
  StockTables Tables = Rows.tables();

  std::shared_ptr<const std::vector<StockRow>> Globals;
  if (Which == Method::GlobalsOfUnit) {
    if (!Module.AllGlobals) {
      Expected<std::vector<StockRow>> All = Rows.allGlobals();
      if (!All)
        return All.takeError();
      Module.AllGlobals =
          std::make_shared<std::vector<StockRow>>(std::move(*All));
    }
    Globals = Module.AllGlobals;
    Tables[size_t(Table::Globals)] = *Globals;
  }
  // Reading a unit of a relocatable file may need the module's mutex after all.
  if (visitsEveryRow(Which, C.Args[1]) && !Module.Held->isRelocatable())
    Module.Warmer.warm(StockIndex(C.Of, C.Args[0]), Tables);
  ++Module.status().Lookups;

  // The callbacks run under the locks that they would have in stock LLDB.
  Lock.unlock();
  if (C.Of == Class::DebugNamesIndex || Which == Method::Dump ||
      any_of(Tables, [](auto Staged) { return !Staged.empty(); }))
    StockIndex(C.Of, C.Args[0]).callStandIn(C.Slot, C.Args, Tables);
  return Error::success();
}

void onIndexCall(const Call &C) {
  Method Which = seam::layout().Slots[C.Slot];
  StockIndex Real(C.Of, C.Args[0]);
  sdk::SymbolFile &File = Real.symbolFile();
  if (Which == Method::Destructor)
    session::dropModule(File);
  // For several names, LLDB comes back once for each.
  if (Which == Method::Destructor || Which == Method::FunctionsByNames) {
    C.forward();
    return;
  }

  std::unique_lock Lock(sdk::moduleMutex(File));
  std::shared_ptr<ModuleIndex> Module = session::moduleFor(File);

  // A lookup that gave up would leave LLDB with a wrong answer for good.
  if (Which == Method::Preload) {
    Module->get(Real, ModuleIndex::Wait::UntilInterrupted);
    if (Module->status().Answerer != ModuleStatus::Stock)
      return;
  }
  while (std::shared_ptr<const Index> Names =
             Module->get(Real, ModuleIndex::Wait::ToTheEnd)) {
    Error Damage = answer(C, Which, *Module, *Names, Lock);
    if (!Damage)
      return;
    Module->discardDamaged(std::move(Damage));
  }
  Lock.unlock();
  C.forward();
}

} // namespace fastindex::plugin
