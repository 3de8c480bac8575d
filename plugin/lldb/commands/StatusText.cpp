#include "fastindex/support/Text.h"
#include "lldb/commands/Report.h"
#include "lldb/host/hooks/HookTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace fastindex::plugin {

namespace {

/// A program may have hundreds of libraries. Those that are small and fared
/// alike get one line, unless they are so few that they are easily read.
template <class Item> class Summary {
public:
  /// \p FateOf says what became of an item, or nothing if it stands out.
  Summary(ArrayRef<Item> All, function_ref<std::string(const Item &)> FateOf) {
    constexpr size_t Few = 8;
    // The first is the program.
    for (const Item &Each : All.drop_front(!All.empty()))
      if (std::string Fate = FateOf(Each); !Fate.empty())
        Groups[Fate].push_back(&Each);
    std::erase_if(Groups,
                  [](auto &Group) { return Group.second.size() <= Few; });
    for (const auto &[Fate, Members] : Groups)
      Grouped.insert_range(Members);
    for (const Item &Each : All)
      if (!Grouped.contains(&Each))
        Alone.push_back(&Each);
  }

  std::vector<const Item *> Alone;
  std::map<std::string, std::vector<const Item *>> Groups;

private:
  DenseSet<const Item *> Grouped;
};

template <class Item, class Field>
auto sum(const std::vector<const Item *> &Items, Field Of) {
  std::decay_t<std::invoke_result_t<Field, const Item &>> Total{};
  for (const Item *Each : Items)
    Total += std::invoke(Of, *Each);
  return Total;
}

std::string fate(Source From, StringRef Reason) {
  return nameOf(From).str() +
         (Reason.empty() ? "" : " (" + printable(Reason) + ")");
}

void printIndex(raw_ostream &Out, const ModuleReport &Module) {
  const ModuleStatus &Status = Module.Status;
  Out << printable(Module.Path) << ": " << fate(Status.Answerer, Status.Reason)
      << '\n';
  if (Status.Answerer == Source::Stock)
    return;
  Out << formatv("  {0} rows, {1} names, {2} lookups\n", Module.Rows,
                 Module.Names, Status.Lookups)
      << formatv("  {0:f3} s of work, LLDB waited {1:f3} s (",
                 Module.Time.indexSeconds(), Module.waited());
  ListSeparator Comma;
  for (auto [Name, Seconds] : Module.phases())
    Out << Comma << formatv("{0} {1:f3}", Name, Seconds);
  Out << ")\n  cache: " << printable(Module.Cache) << '\n';
}

void printSharedFile(raw_ostream &Out, const ModuleReport &Module) {
  if (const std::optional<JoinedDwarf> &Joined = Module.Joined)
    Out << formatv("shared DWARF of {0}: joined with {1} of {2} units of {3} "
                   "in {4:f3} s, which stock LLDB cannot do\n",
                   printable(Module.Path), Joined->UnitsTaken, Joined->Units,
                   printable(Joined->SharedPath), Module.Status.JoinSeconds);
}

void printSymbols(raw_ostream &Out, const SymbolReport &Table) {
  Out << formatv("symbols of {0}: {1}, {2} in {3:f3} s",
                 printable(Table.Module->Path), fate(Table.From, Table.Reason),
                 Table.Count, Table.Seconds);
  if (!Table.Cache.File.empty())
    Out << ", " << printable(Table.cache());
  Out << '\n';
}

void printAddresses(raw_ostream &Out, const ModuleReport &Module) {
  const AddressStatus &Map = Module.Addresses;
  if (Map.From == Source::Undecided)
    return;
  Out << formatv("addresses of {0}: {1}", printable(Module.Path),
                 fate(Map.From, Map.Reason));
  if (Map.From != Source::Stock)
    Out << formatv(", {0} ranges, {1:f3} s of work, LLDB waited {2:f3} s",
                   Map.Ranges, Module.Time[WorkClock::Work::AddressMap],
                   Map.WaitedSeconds);
  if (!Map.Cache.File.empty())
    Out << ", " << printable(Map.Cache.describe());
  Out << '\n';
}

void printBreakpoints(raw_ostream &Out, const ModuleReport &Module) {
  const BreakpointStatus &Lines = Module.Breakpoints;
  if (!Lines.Answered && !Lines.Declined)
    return;
  Out << formatv("lines of {0}: {1} searches answered", printable(Module.Path),
                 Lines.Answered);
  if (Lines.Declined)
    Out << formatv(", {0} left to stock ({1})", Lines.Declined,
                   printable(Lines.Reason));
  if (!Lines.Cache.File.empty())
    Out << ", " << printable(Lines.Cache.describe());
  Out << '\n';
}

void printSections(raw_ostream &Out, const ModuleReport &Module) {
  const InflatedStatus &Packed = Module.Inflated;
  if (!Packed.LoadedBytes && !Packed.InflatedBytes)
    return;
  Out << formatv("compressed sections of {0}: {1} from the cache and {2} "
                 "inflated in {3:f3} s",
                 printable(Module.Path), formatSize(Packed.LoadedBytes),
                 formatSize(Packed.InflatedBytes),
                 Module.Time[WorkClock::Work::Inflating]);
  if (!Packed.Problem.empty())
    Out << ", not saved: " << printable(Packed.Problem);
  Out << '\n';
}

void printUnits(raw_ostream &Out, const ModuleReport &Module) {
  if (Module.DieTables || Module.LineTables)
    Out << formatv("units of {0}: {1} line tables and {2} DIE tables made in "
                   "{3:f3} s{4}\n",
                   printable(Module.Path), Module.LineTables, Module.DieTables,
                   Module.Time.parseSeconds() -
                       Module.Time[WorkClock::Work::AddressMap],
                   Module.ReadsAhead ? ", reading ahead" : "");
}

void printTemplates(raw_ostream &Out, const Plugin &Owner) {
  if (!Owner.features().uses(Feature::Templates))
    return;
  if (bridge::watchesTypes())
    Out << formatv("templates: {0} classes repaired\n",
                   Owner.repairedClasses());
  else
    Out << "templates: this LLDB needs no repair\n";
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

} // namespace

void printText(raw_ostream &Out, const Report &All, bool Summarises) {
  const Activation &State = All.State;
  Out << formatv(
      "fastindex {0} in LLDB {1}: {2}\n", FASTINDEX_VERSION, State.LldbMajor,
      State.Problem.empty() ? "active"
                            : "inactive, " + printable(State.Problem));
  if (All.Modules.empty())
    Out << "No module with DWARF has been indexed yet.\n";
  constexpr uint64_t ManyRows = 100'000, ManySymbols = 20'000;
  Summary<ModuleReport> Modules(All.Modules, [&](const ModuleReport &Each) {
    const ModuleStatus &Status = Each.Status;
    bool IsOrdinary = Status.Answerer != Source::Stock || Status.HasOwnTable;
    return Summarises && IsOrdinary && Each.Rows < ManyRows
               ? fate(Status.Answerer, Status.Reason)
               : "";
  });
  Summary<SymbolReport> Tables(All.SymbolTables, [&](const SymbolReport &Each) {
    return Summarises && Each.Count < ManySymbols ? fate(Each.From, Each.Reason)
                                                  : "";
  });

  for (const ModuleReport *Each : Modules.Alone)
    printIndex(Out, *Each);
  for (const auto &[Fate, Group] : Modules.Groups)
    Out << formatv("{0} small modules: {1}\n  {2} rows, {3:f3} s of work, LLDB "
                   "waited {4:f3} s\n",
                   Group.size(), Fate, sum(Group, &ModuleReport::Rows),
                   sum(Group,
                       [](auto &Each) {
                         return Each.Time.indexSeconds() +
                                Each.Time.parseSeconds();
                       }),
                   sum(Group, &ModuleReport::waited));
  for (const ModuleReport *Each : Modules.Alone)
    printSharedFile(Out, *Each);
  for (const SymbolReport *Each : Tables.Alone)
    printSymbols(Out, *Each);
  for (const auto &[Fate, Group] : Tables.Groups)
    Out << formatv("symbols of {0} small modules: {1}, {2} in {3:f3} s\n",
                   Group.size(), Fate, sum(Group, &SymbolReport::Count),
                   sum(Group, &SymbolReport::Seconds));
  for (auto *Print :
       {printSections, printAddresses, printBreakpoints, printUnits})
    for (const ModuleReport *Each : Modules.Alone)
      Print(Out, *Each);
  if (!Modules.Groups.empty() || !Tables.Groups.empty())
    Out << "'fastindex status --all' lists each module.\n";
  if (!State.Problem.empty())
    return;
  printTemplates(Out, State.Owner);
  printFeatures(Out, State.Owner.features());
}

} // namespace fastindex::plugin
