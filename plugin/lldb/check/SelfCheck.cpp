#include "lldb/check/SelfCheck.h"
#include "fastindex/support/WorkerPool.h"
#include "lldb/API/SBStringList.h"
#include "lldb/check/InlinePool.h"
#include "lldb/check/Probes.h"
#include "lldb/host/access/Debugger.h"
#include "lldb/host/bridge/HostDemangler.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace fastindex::plugin {

namespace {

using probe::Lab;

/// Turns one of LLDB's settings off while it lives.
class SettingOff {
public:
  SettingOff(lldb::SBDebugger &Debugger, const char *Setting)
      : Instance(Debugger.GetInstanceName()), Setting(Setting) {
    lldb::SBStringList Value =
        lldb::SBDebugger::GetInternalVariableValue(Setting, Instance);
    WasOn = StringRef(Value.GetStringAtIndex(0)) == "true";
    if (WasOn)
      lldb::SBDebugger::SetInternalVariable(Setting, "false", Instance);
  }
  ~SettingOff() {
    if (WasOn)
      lldb::SBDebugger::SetInternalVariable(Setting, "true", Instance);
  }

private:
  const char *Instance, *Setting;
  bool WasOn;
};

struct Step {
  Proof Settles;
  probe::Probe *Run;
  /// It would not be safe to run without these.
  EnumSet<Proof> After;
};

// clang-format off
/// In the order in which they run.
constexpr Step Steps[] = {
    {Proof::FunctionScope, probe::functionScope},
    {Proof::FunctionSearch, probe::functionSearch, {Proof::FunctionScope}},
    {Proof::TypeScope, probe::typeScope},
    {Proof::SectionReads, probe::sectionReads},
    // Before any other probe has LLDB read that table.
    {Proof::LineTables, probe::lineTables},
    {Proof::AddressMap, probe::addressMap},
    {Proof::DieTables, probe::dieTables},
    {Proof::Abbreviations, probe::abbreviations},
    {Proof::UnitWorkers, probe::unitWorkers},
    {Proof::LineWorkers, probe::lineWorkers},
    {Proof::Blocks, probe::blocks},
    {Proof::NearestAnswer, probe::nearestAnswer},
    {Proof::FunctionCallback, probe::functionCallback},
    {Proof::DebugNames, probe::debugNamesIndex},
    {Proof::SplitUnits, probe::splitUnits},
    {Proof::Templates, probe::templates},
    {Proof::Regex, probe::regex},
    {Proof::Summaries, probe::summaries},
    {Proof::StringPool, [](Lab &L) { return L.Real.Pool.find(); }},
    {Proof::SymbolClasses, probe::symbolClasses},
    {Proof::Demangler, [](Lab &) { return bridge::findDemangler(); }, {Proof::SymbolClasses}},
    {Proof::SymbolTable, probe::symbolTable, {Proof::SectionReads, Proof::Demangler}},
    {Proof::PreloadSettings, [](Lab &L) { return L.Real.User.watchPreloading(L.Debugger); }},
    {Proof::SearchPaths, [](Lab &L) { return L.Real.User.watchSearchPaths(L.Debugger); }},
    {Proof::Interpreter, [](Lab &L) {
       return probe::require(access::knowsInterpreter(L.Debugger),
                             "the command interpreter has its state elsewhere");
     }},
    // These have a target, which keeps its modules to the end.
    {Proof::Resolver, probe::resolver},
    {Proof::Locations, probe::locations, {Proof::Resolver}},
    {Proof::LoadNotice, probe::loadNotice},
    {Proof::SymbolSearch, probe::symbolSearch, {Proof::SymbolClasses}},
    {Proof::LookupCommand, probe::lookupCommand, {Proof::SymbolClasses, Proof::Interpreter}},
};
// clang-format on
static_assert(std::size(Steps) == size_t(Proof::Count));

Error runProbes(Lab &L, Features &Switches) {
  for (probe::Probe *Vital : {probe::baseClasses, probe::manualIndex})
    if (Error E = Vital(L))
      return E;
  for (const Step &Each : Steps)
    Switches.settle(Each.Settles,
                    Switches.hasProved(Each.After)
                        ? Each.Run(L)
                        : createStringError(Switches.whyUnproved(Each.After)));
  return Error::success();
}

} // namespace

Error selfCheck(lldb::SBDebugger &Debugger, bridge::LldbHost &Real,
                Features &Switches) {
  SettingOff WritesFiles(Debugger, "symbols.enable-lldb-index-cache");
  SettingOff IgnoresTables(Debugger,
                           "plugin.symbol-file.dwarf.ignore-file-indexes");
  SettingOff AsksServers(Debugger, "symbols.enable-external-lookup");
  SettingOff WrapsFiles(Debugger, "symbols.load-on-demand");
  scope_exit RestoreLimit([Limit = threadLimit()] { setThreadLimit(Limit); });
  setThreadLimit(1);
  ManyPeeks OnePipe;
  std::optional<Error> Problem;
  withInlinePool([&] {
    Lab L{Debugger, Real};
    Problem.emplace(runProbes(L, Switches));
  });
  return std::move(*Problem);
}

} // namespace fastindex::plugin
