#include "fastindex/support/Text.h"
#include "lldb/commands/Report.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace fastindex::plugin {

namespace {

json::Object toJson(const CpuSeconds &Cpu) {
  return json::Object{{"serial", Cpu.Serial},
                      {"parallel", Cpu.Parallel},
                      {"longest_items", Cpu.LongestItems}};
}

json::Object toJson(const SymbolReport &Table) {
  return json::Object{{"source", nameOf(Table.From)},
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

json::Value toJson(const BreakpointStatus &Lines) {
  if (!Lines.Answered && !Lines.Declined)
    return nullptr;
  const CacheOutcome &Cache = Lines.Cache;
  bool HasIndex = !Cache.File.empty() || !Cache.NoFileBecause.empty();
  return json::Object{{"answered", Lines.Answered},
                      {"left_to_stock", Lines.Declined},
                      {"reason", jsonText(Lines.Reason)},
                      {"cache", jsonText(HasIndex ? Cache.describe() : "")}};
}

json::Object toJson(const InflatedStatus &Packed) {
  return json::Object{{"loaded_bytes", Packed.LoadedBytes},
                      {"inflated_bytes", Packed.InflatedBytes},
                      {"not_saved", jsonText(Packed.Problem)}};
}

json::Object parsePhases(const WorkClock::Reading &Time) {
  using enum WorkClock::Work;
  return json::Object{{"address_map", Time[AddressMap]},
                      {"die_tables", Time[DieTables]},
                      {"line_tables", Time[LineTables]},
                      {"line_search", Time[LineSearch]}};
}

json::Value sharedFileOf(const ModuleReport &Module) {
  if (!Module.Joined)
    return nullptr;
  return json::Object{{"path", jsonText(Module.Joined->SharedPath)},
                      {"units", Module.Joined->Units},
                      {"units_taken", Module.Joined->UnitsTaken},
                      {"seconds", Module.Status.JoinSeconds}};
}

} // namespace

void printJson(raw_ostream &Out, const Report &All) {
  const Activation &State = All.State;
  json::Array Modules;
  for (const ModuleReport &Module : All.Modules) {
    const ModuleStatus &Status = Module.Status;
    json::Object Phases;
    for (auto [Name, Seconds] : Module.phases())
      Phases[Name] = Seconds;
    Modules.push_back(json::Object{
        {"path", jsonText(Module.Path)},
        {"debug_file", jsonText(Module.DebugFile)},
        {"source", nameOf(Status.Answerer)},
        {"reason", jsonText(Status.Reason)},
        {"readable", Module.IsReadable && Status.WhyUnreadable.empty()},
        {"rows", Module.Rows},
        {"names", Module.Names},
        {"seconds", Module.Time.indexSeconds()},
        {"parse_seconds", Module.Time.parseSeconds()},
        {"parse_phases", parsePhases(Module.Time)},
        {"waited_seconds", Module.waited()},
        {"index_waited_seconds", Status.WaitedSeconds},
        {"symbols", toJson(Module.Symbols)},
        {"addresses", toJson(Module.Addresses)},
        {"line_index", toJson(Module.Breakpoints)},
        {"compressed_sections", toJson(Module.Inflated)},
        {"abbreviation_sets", Status.AbbrevSets},
        {"shared_file", sharedFileOf(Module)},
        {"phases", std::move(Phases)},
        {"cpu_seconds", toJson(Status.Cpu)},
        {"cache", jsonText(Module.Cache)},
        {"stock_rows", Module.StockRows},
        {"lookups", Status.Lookups},
        {"die_tables", Module.DieTables},
        {"line_tables", Module.LineTables},
        {"warmed_units", Module.WarmedUnits},
        {"function_lists", Module.FunctionLists},
        {"reads_ahead", Module.ReadsAhead},
        {"skipped_units", Status.SkippedUnits}});
  }
  json::Array SymbolTables;
  for (const SymbolReport &Table : All.SymbolTables) {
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
          {"repaired_classes", State.Owner.repairedClasses()},
          {"symbol_searches", State.Owner.symbolSearches()},
          {"symbol_tables", std::move(SymbolTables)}}));
}

} // namespace fastindex::plugin
