#include "fastindex/support/Text.h"
#include "lldb/Commands.h"
#include "lldb/ModuleIndex.h"
#include "lldb/Session.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

struct Report {
  std::string Path, DebugFile;
  ModuleStatus Status;
  uint64_t Rows = 0, Names = 0, StockRows = 0;
  std::string Cache;

  StringRef source() const {
    return Status.Answerer == ModuleStatus::Built   ? "built"
           : Status.Answerer == ModuleStatus::Cache ? "cache"
                                                    : "stock";
  }
};

std::string describeCache(const BuildOutcome &Outcome) {
  if (Outcome.FromCache)
    return "loaded from " + Outcome.CacheFile;
  if (!Outcome.Write)
    return "not saved: " + Outcome.NoCacheBecause;
  Outcome.Write->Writer.wait();
  return Outcome.Write->Problem.empty()
             ? "saved to " + Outcome.CacheFile
             : "not saved: " + Outcome.Write->Problem;
}

/// Leaves out a module whose index nobody has needed yet.
std::vector<Report> gather() {
  std::vector<Report> All;
  session::forEachModule([&](ModuleIndex &Module) {
    const ModuleStatus &Status = Module.status();
    if (Status.Answerer == ModuleStatus::Undecided)
      return;
    Report &New = All.emplace_back(Report{Module.Held->info().ModulePath,
                                          Module.Held->info().Path, Status});
    if (Status.Real)
      for (ArrayRef<StockRow> Rows : Status.Real->tables())
        New.StockRows += Rows.size();
    if (const Index *Names = Status.Outcome.Names.get()) {
      New.Rows = Names->numRows();
      New.Names = Names->numNames();
      New.Cache = describeCache(Status.Outcome);
    }
  });
  return All;
}

void printJson(raw_ostream &Out, const Activation &State,
               ArrayRef<Report> All) {
  json::Array Modules;
  for (const Report &Module : All) {
    const ModuleStatus &Status = Module.Status;
    json::Object Phases;
    for (auto [Name, Seconds] : Status.Outcome.Phases)
      Phases[Name] = Seconds;
    json::Object Cpu{{"serial", Status.Outcome.Cpu.Serial},
                     {"parallel", Status.Outcome.Cpu.Parallel},
                     {"longest_items", Status.Outcome.Cpu.LongestItems}};
    Modules.push_back(json::Object{{"path", jsonText(Module.Path)},
                                   {"debug_file", jsonText(Module.DebugFile)},
                                   {"source", Module.source()},
                                   {"reason", jsonText(Status.Reason)},
                                   {"rows", Module.Rows},
                                   {"names", Module.Names},
                                   {"seconds", Status.Seconds},
                                   {"waited_seconds", Status.WaitedSeconds},
                                   {"phases", std::move(Phases)},
                                   {"cpu_seconds", std::move(Cpu)},
                                   {"cache", jsonText(Module.Cache)},
                                   {"stock_rows", Module.StockRows},
                                   {"lookups", Status.Lookups},
                                   {"skipped_units", Status.SkippedUnits}});
  }
  Out << formatv("{0:2}\n", json::Value(json::Object{
                                {"version", FASTINDEX_VERSION},
                                {"lldb", sdk::majorVersion()},
                                {"active", State.Problem.empty()},
                                {"reason", jsonText(State.Problem)},
                                {"self_check_seconds", State.SelfCheckSeconds},
                                {"modules", std::move(Modules)}}));
}

void printText(raw_ostream &Out, const Activation &State,
               ArrayRef<Report> All) {
  Out << formatv("fastindex {0} in LLDB {1}: {2}\n", FASTINDEX_VERSION,
                 sdk::majorVersion(),
                 State.Problem.empty() ? "active"
                                       : "inactive, " + State.Problem);
  if (All.empty())
    Out << "No module with DWARF has been indexed yet.\n";
  for (const Report &Module : All) {
    const ModuleStatus &Status = Module.Status;
    Out << formatv("{0}: {1} ({2})\n", printable(Module.Path), Module.source(),
                   printable(Status.Reason));
    if (Status.Answerer == ModuleStatus::Stock)
      continue;
    Out << formatv("  {0} rows, {1} names, {2} lookups\n", Module.Rows,
                   Module.Names, Status.Lookups)
        << formatv("  {0:f3} s of work, LLDB waited {1:f3} s", Status.Seconds,
                   Status.WaitedSeconds);
    ListSeparator Comma;
    Out << " (";
    for (auto [Name, Seconds] : Status.Outcome.Phases)
      Out << Comma << formatv("{0} {1:f3}", Name, Seconds);
    Out << ")\n  cache: " << printable(Module.Cache) << '\n';
  }
}

} // namespace

Error runStatus(const Invocation &Command) {
  for (StringRef Arg : Command.Args)
    if (Arg != "--json" && Arg != "--check")
      return createStringError("unknown argument '" + printable(Arg) +
                               "'; usage: fastindex status [--json] [--check]");
  std::vector<Report> All = gather();
  (is_contained(Command.Args, "--json") ? printJson : printText)(
      Command.Out, Command.State, All);
  if (!is_contained(Command.Args, "--check"))
    return Error::success();

  if (!Command.State.Problem.empty())
    return createStringError("fastindex is inactive: " + Command.State.Problem);
  Error Problems = Error::success();
  for (const Report &Module : All)
    if (Module.Status.Answerer == ModuleStatus::Stock &&
        !Module.Status.HasOwnTable)
      Problems = joinErrors(std::move(Problems),
                            createStringError(printable(
                                Module.Path + " was left to stock LLDB: " +
                                Module.Status.Reason)));
  return Problems;
}

} // namespace fastindex::plugin
