#include "lldb/check/SelfCheck.h"
#include "fastindex/support/WorkerPool.h"
#include "lldb/API/SBStringList.h"
#include "lldb/host/InlinePool.h"
#include "lldb/host/Probes.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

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

} // namespace

Error selfCheck(lldb::SBDebugger &Debugger, LldbHost &Lldb,
                Features &Switches) {
  SettingOff WritesFiles(Debugger, "symbols.enable-lldb-index-cache");
  SettingOff IgnoresTables(Debugger,
                           "plugin.symbol-file.dwarf.ignore-file-indexes");
  InlinePool NoThreads;
  scope_exit RestoreLimit([Limit = threadLimit()] { setThreadLimit(Limit); });
  setThreadLimit(1);
  using enum Feature;
  {
    ProbeModule Plain("plain", Class::ManualIndex);
    if (Error E = probe::manualIndex(Lldb, Plain))
      return E;
    Switches.failOn(FunctionFilter, probe::functionScope(Plain));
    Switches.failOn(TypeFilter, probe::typeScope(Plain));
    for (Feature Each : {Inflate, Symbols, Feature::SharedDwarf})
      Switches.failOn(Each, probe::sectionReads(Lldb, Plain));
    // Before any other probe has LLDB read that table.
    Switches.failOn(LineTables, probe::lineTables(Lldb, Plain));
    Switches.failOn(AddressMap, probe::addressMap(Lldb, Plain));
    for (Feature Each : {DieTables, ReadAhead})
      Switches.failOn(Each, probe::dieTables(Lldb, Plain));
    Switches.failOn(ReadUnits, probe::unitWorkers(Plain));
    Switches.failOn(ReadLines, probe::lineWorkers(Plain));
    for (Feature Each : {SkipUnits, ReadLines})
      Switches.failOn(Each, probe::breakpointSearch(Plain));
    Switches.failOn(NearestLine, probe::lineAnswer(Plain));
    Switches.failOn(FirstMatch, probe::functionCallback(Plain));
    Switches.failOn(SymbolSearch, joinErrors(Lldb.findDemangler(),
                                             probe::symbolSearch(Plain)));
  }
  Switches.failOn(DebugNames, probe::debugNamesIndex(Lldb));
  Switches.failOn(Split, probe::splitUnits(Lldb));
  Switches.failOn(Feature::StringPool, Lldb.findStringPool());
  if (Switches.uses(Symbols))
    Switches.failOn(
        Symbols, probe::symbolTable(Lldb, Switches.uses(Feature::StringPool)));
  Switches.failOn(RegexFilter, probe::regex(Debugger));
  Switches.failOn(Overlap, Lldb.watchSettings(Debugger));
  Switches.failOn(Feature::SharedDwarf, Lldb.watchSearchPaths(Debugger));
  Switches.failOn(Interrupt, probe::interpreter(Debugger));
  return Error::success();
}

} // namespace fastindex::plugin
