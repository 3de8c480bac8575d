#include "lldb/commands/Report.h"

using namespace llvm;

namespace fastindex::plugin {

std::vector<std::pair<StringRef, double>> ModuleReport::phases() const {
  std::vector<std::pair<StringRef, double>> All = {
      {"sections", Time[WorkClock::Work::Inflating]}};
  append_range(All, Status.Outcome.Phases);
  if (double Copying = Time[WorkClock::Work::LateNames])
    All.emplace_back("names", Copying);
  All.emplace_back("lookups", Time[WorkClock::Work::Lookups]);
  return All;
}

static ModuleReport reportOn(ModuleState &Module) {
  const ModuleStatus &Status = Module.status();
  const ObjectInfo &Info = Module.Object->info();
  Module.completeIndex();
  Module.Dies.keepUp();
  ModuleReport New{Info.ModulePath, Info.Path, Status,
                   Module.Object->clock().read()};
  New.Addresses = Module.Addresses.status();
  New.Inflated = Module.Object->inflated();
  New.Joined = Module.Object->joined();
  New.DieTables = Module.Dies.numGiven();
  New.LineTables = Module.Rows.numGiven();
  New.WarmedUnits = Module.Names.numWarmed();
  New.Breakpoints = Module.Breakpoints.status();
  New.FunctionLists = Module.Lines.numFunctionLists();
  New.ReadsAhead = Module.Dies.readsAhead();
  if (Status.StockIndex)
    for (ArrayRef<HostRow> Rows :
         Module.Shared.Lldb.Indexes.inspect(*Status.StockIndex).Tables)
      New.StockRows += Rows.size();
  if (const Index *Names = Status.Outcome.Names.get()) {
    New.Rows = Names->numRows();
    New.Names = Names->numNames();
    New.Cache = Status.Outcome.Cache.describe();
  }
  return New;
}

Report::Report(const Activation &State) : State(State) {
  Plugin &Owner = State.Owner;
  Statistics &Counters = Owner.context().Lldb.Counters;
  DenseMap<uintptr_t, size_t> TableOf;
  for (const SymbolStatus &Table : Owner.symbolTables()) {
    TableOf[Table.Module->Id] = SymbolTables.size();
    SymbolTables.push_back({Table, Counters.symbolSeconds(*Table.Module)});
  }
  Owner.forEachModule([&](ModuleState &Module) {
    if (Module.status().Answerer == Source::Undecided)
      return;
    SymbolReport &Symbols = Modules.emplace_back(reportOn(Module)).Symbols;
    const HostModule &Own = *Module.Object->info().Module;
    if (auto Found = TableOf.find(Own.Id); Found != TableOf.end()) {
      Symbols = SymbolTables[Found->second];
      return;
    }
    Symbols.Reason = "LLDB has not asked us for them";
    if (Owner.features().trusts(Feature::Symbols))
      Symbols.Seconds = Counters.symbolSeconds(Own);
  });
  for (const RejectedFile &Each : Owner.rejectedFiles())
    Modules.push_back({.Path = Each.Module->Path,
                       .DebugFile = Each.Path,
                       .Status = {Source::Stock, Each.Reason},
                       .IsReadable = false});
}

} // namespace fastindex::plugin
