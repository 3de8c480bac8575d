#include "fastindex/support/Text.h"
#include "lldb/commands/Commands.h"
#include "lldb/module/ModuleState.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

struct SymbolReport : SymbolStatus {
  /// LLDB's thread is held up for all of it.
  double Seconds = 0;

  StringRef source() const { return nameOf(From); }
  std::string cache() const {
    return From == Source::Stock ? "" : Cache.describe();
  }
};

struct Report {
  std::string Path, DebugFile;
  ModuleStatus Status;
  uint64_t Rows = 0, Names = 0, StockRows = 0;
  std::string Cache;
  SymbolReport Symbols;
  AddressStatus Addresses;
  uint64_t DieTables = 0, LineTables = 0;
  bool ReadsAhead = false, IsReadable = true;
  std::optional<JoinedDwarf> Joined;

  double waited() const {
    return Status.WaitedSeconds + Symbols.Seconds + Addresses.WaitedSeconds;
  }
  StringRef source() const { return nameOf(Status.Answerer); }
};

std::vector<SymbolReport> gatherSymbols(Plugin &Owner) {
  std::vector<SymbolReport> All;
  for (const SymbolStatus &Table : Owner.symbolTables())
    All.push_back(
        {Table, Owner.context().Lldb.Counters.symbolSeconds(*Table.Module)});
  return All;
}

SymbolReport symbolsOf(Plugin &Owner, const ObjectInfo &Info,
                       ArrayRef<SymbolReport> Tables) {
  for (const SymbolReport &Table : Tables)
    if (Table.Module->Id == Info.Module->Id)
      return Table;
  SymbolReport Unseen;
  Unseen.Reason = "LLDB has not asked us for them";
  if (Owner.features().trusts(Feature::Symbols))
    Unseen.Seconds = Owner.context().Lldb.Counters.symbolSeconds(*Info.Module);
  return Unseen;
}

/// Leaves out a module whose index nobody has needed yet.
std::vector<Report> gather(Plugin &Owner, ArrayRef<SymbolReport> Tables) {
  std::vector<Report> All;
  Owner.forEachModule([&](ModuleState &Module) {
    const ModuleStatus &Status = Module.status();
    if (Status.Answerer == Source::Undecided)
      return;
    const ObjectInfo &Info = Module.Object->info();
    Report &New = All.emplace_back(Report{Info.ModulePath, Info.Path, Status});
    New.Symbols = symbolsOf(Owner, Info, Tables);
    New.Addresses = Module.Addresses.status();
    New.Joined = Module.Object->joined();
    Module.Dies.keepUp();
    New.DieTables = Module.Dies.numGiven();
    New.LineTables = Module.Rows.numGiven();
    New.ReadsAhead = Module.Dies.readsAhead();
    if (Status.StockIndex)
      for (ArrayRef<HostRow> Rows :
           Owner.context().Lldb.Indexes.inspect(*Status.StockIndex).Tables)
        New.StockRows += Rows.size();
    if (const Index *Names = Status.Outcome.Names.get()) {
      New.Rows = Names->numRows();
      New.Names = Names->numNames();
      New.Cache = Status.Outcome.Cache.describe();
    }
  });
  for (const RejectedFile &Each : Owner.rejectedFiles())
    All.push_back({.Path = Each.Module->Path,
                   .DebugFile = Each.Path,
                   .Status = {Source::Stock, Each.Reason},
                   .IsReadable = false});
  return All;
}

json::Object toJson(const CpuSeconds &Cpu) {
  return json::Object{{"serial", Cpu.Serial},
                      {"parallel", Cpu.Parallel},
                      {"longest_items", Cpu.LongestItems}};
}

json::Object toJson(const SymbolReport &Table) {
  return json::Object{{"source", Table.source()},
                      {"reason", jsonText(Table.Reason)},
                      {"count", Table.Count},
                      {"seconds", Table.Seconds},
                      {"cpu_seconds", toJson(Table.Cpu)},
                      {"cache", jsonText(Table.cache())}};
}

json::Value toJson(const AddressStatus &Map) {
  if (Map.From == Source::Undecided)
    return nullptr;
  return json::Object{
      {"source", nameOf(Map.From)},
      {"reason", jsonText(Map.Reason)},
      {"ranges", Map.Ranges},
      {"waited_seconds", Map.WaitedSeconds},
      {"cache",
       jsonText(Map.From == Source::Stock ? "" : Map.Cache.describe())}};
}

json::Value sharedFileOf(const Report &Module) {
  if (!Module.Joined)
    return nullptr;
  return json::Object{{"path", jsonText(Module.Joined->SharedPath)},
                      {"units", Module.Joined->Units},
                      {"units_taken", Module.Joined->UnitsTaken},
                      {"seconds", Module.Status.JoinSeconds}};
}

void printJson(raw_ostream &Out, const Activation &State, ArrayRef<Report> All,
               ArrayRef<SymbolReport> Tables) {
  json::Array Modules;
  for (const Report &Module : All) {
    const ModuleStatus &Status = Module.Status;
    json::Object Phases;
    for (auto [Name, Seconds] : Status.Outcome.Phases)
      Phases[Name] = Seconds;
    Modules.push_back(json::Object{
        {"path", jsonText(Module.Path)},
        {"debug_file", jsonText(Module.DebugFile)},
        {"source", Module.source()},
        {"reason", jsonText(Status.Reason)},
        {"readable", Module.IsReadable && Status.WhyUnreadable.empty()},
        {"rows", Module.Rows},
        {"names", Module.Names},
        {"seconds", Status.Seconds},
        {"waited_seconds", Module.waited()},
        {"index_waited_seconds", Status.WaitedSeconds},
        {"symbols", toJson(Module.Symbols)},
        {"addresses", toJson(Module.Addresses)},
        {"shared_file", sharedFileOf(Module)},
        {"phases", std::move(Phases)},
        {"cpu_seconds", toJson(Status.Cpu)},
        {"cache", jsonText(Module.Cache)},
        {"stock_rows", Module.StockRows},
        {"lookups", Status.Lookups},
        {"die_tables", Module.DieTables},
        {"line_tables", Module.LineTables},
        {"reads_ahead", Module.ReadsAhead},
        {"skipped_units", Status.SkippedUnits}});
  }
  json::Array SymbolTables;
  for (const SymbolReport &Table : Tables) {
    json::Object Fields = toJson(Table);
    Fields["path"] = jsonText(Table.Module->Path);
    SymbolTables.push_back(std::move(Fields));
  }
  json::Object Switches;
  for (const FeatureRow &Each : FeatureTable) {
    std::string WhyOff = State.Problem.empty()
                             ? State.Owner.features().whyOff(Each.Which)
                             : "fastindex is inactive";
    Switches[Each.Name] =
        json::Object{{"on", WhyOff.empty()}, {"reason", jsonText(WhyOff)}};
  }
  Out << formatv(
      "{0:2}\n",
      json::Value(json::Object{
          {"version", FASTINDEX_VERSION},
          {"lldb", State.LldbMajor},
          {"active", State.Problem.empty()},
          {"reason", jsonText(State.Problem)},
          {"self_check_seconds", State.SelfCheckSeconds},
          {"features", std::move(Switches)},
          {"modules", std::move(Modules)},
          {"pooled_bytes", State.Owner.context().Lldb.Pool.pooledBytes()},
          {"symbol_searches", State.Owner.symbolSearches()},
          {"symbol_tables", std::move(SymbolTables)}}));
}

void printFeatures(raw_ostream &Out, const Features &Switches) {
  Out << "features on:";
  for (const FeatureRow &Each : FeatureTable)
    if (Switches.uses(Each.Which))
      Out << ' ' << Each.Name;
  Out << '\n';
  for (const FeatureRow &Each : FeatureTable)
    if (!Switches.uses(Each.Which))
      Out << formatv("feature {0} is off: {1}\n", Each.Name,
                     printable(Switches.whyOff(Each.Which)));
}

void printSymbols(raw_ostream &Out, const SymbolReport &Table) {
  Out << formatv("symbols of {0}: {1}", printable(Table.Module->Path),
                 Table.source());
  if (!Table.Reason.empty())
    Out << " (" << printable(Table.Reason) << ")";
  Out << formatv(", {0} in {1:f3} s", Table.Count, Table.Seconds);
  if (!Table.Cache.File.empty())
    Out << ", " << printable(Table.cache());
  Out << '\n';
}

void printAddresses(raw_ostream &Out, const Report &Module) {
  const AddressStatus &Map = Module.Addresses;
  if (Map.From == Source::Undecided)
    return;
  Out << formatv("addresses of {0}: {1}", printable(Module.Path),
                 nameOf(Map.From));
  if (Map.From == Source::Stock)
    Out << " (" << printable(Map.Reason) << ")";
  else
    Out << formatv(", {0} ranges, LLDB waited {1:f3} s", Map.Ranges,
                   Map.WaitedSeconds);
  if (!Map.Cache.File.empty())
    Out << ", " << printable(Map.Cache.describe());
  Out << '\n';
}

void printText(raw_ostream &Out, const Activation &State, ArrayRef<Report> All,
               ArrayRef<SymbolReport> Tables) {
  Out << formatv(
      "fastindex {0} in LLDB {1}: {2}\n", FASTINDEX_VERSION, State.LldbMajor,
      State.Problem.empty() ? "active" : "inactive, " + State.Problem);
  if (All.empty())
    Out << "No module with DWARF has been indexed yet.\n";
  for (const Report &Module : All) {
    const ModuleStatus &Status = Module.Status;
    Out << formatv("{0}: {1} ({2})\n", printable(Module.Path), Module.source(),
                   printable(Status.Reason));
    if (Status.Answerer == Source::Stock)
      continue;
    Out << formatv("  {0} rows, {1} names, {2} lookups\n", Module.Rows,
                   Module.Names, Status.Lookups)
        << formatv("  {0:f3} s of work, LLDB waited {1:f3} s", Status.Seconds,
                   Module.waited());
    ListSeparator Comma;
    Out << " (";
    for (auto [Name, Seconds] : Status.Outcome.Phases)
      Out << Comma << formatv("{0} {1:f3}", Name, Seconds);
    Out << ")\n  cache: " << printable(Module.Cache) << '\n';
  }
  for (const Report &Module : All)
    if (const std::optional<JoinedDwarf> &Joined = Module.Joined)
      Out << formatv("shared DWARF of {0}: joined with {1} of {2} units of {3} "
                     "in {4:f3} s, which stock LLDB cannot do\n",
                     printable(Module.Path), Joined->UnitsTaken, Joined->Units,
                     printable(Joined->SharedPath), Module.Status.JoinSeconds);
  for (const SymbolReport &Table : Tables)
    printSymbols(Out, Table);
  for (const Report &Module : All)
    printAddresses(Out, Module);
  for (const Report &Module : All)
    if (Module.DieTables || Module.LineTables)
      Out << formatv(
          "units of {0}: {1} line tables and {2} DIE tables made{3}\n",
          printable(Module.Path), Module.LineTables, Module.DieTables,
          Module.ReadsAhead ? ", reading ahead" : "");
  if (State.Problem.empty())
    printFeatures(Out, State.Owner.features());
}

} // namespace

Error runStatus(const Invocation &Command) {
  for (StringRef Arg : Command.Args)
    if (Arg != "--json" && Arg != "--check")
      return createStringError("unknown argument '" + printable(Arg) +
                               "'; usage: fastindex status [--json] [--check]");
  std::vector<SymbolReport> Tables = gatherSymbols(Command.State.Owner);
  std::vector<Report> All = gather(Command.State.Owner, Tables);
  (is_contained(Command.Args, "--json") ? printJson : printText)(
      Command.Out, Command.State, All, Tables);
  if (!is_contained(Command.Args, "--check"))
    return Error::success();

  if (!Command.State.Problem.empty())
    return createStringError("fastindex is inactive: " + Command.State.Problem);
  Error Problems = Error::success();
  const Features &Switches = Command.State.Owner.features();
  for (const FeatureRow &Each : FeatureTable)
    if (!Switches.trusts(Each.Which))
      Problems =
          joinErrors(std::move(Problems),
                     createStringError("feature " + Each.Name + " is off: " +
                                       printable(Switches.whyOff(Each.Which))));
  for (const Report &Module : All)
    if (Module.Status.Answerer == Source::Stock && !Module.Status.HasOwnTable)
      Problems = joinErrors(std::move(Problems),
                            createStringError(printable(
                                Module.Path + " was left to stock LLDB: " +
                                Module.Status.Reason)));
  return Problems;
}

} // namespace fastindex::plugin
