// What `fastindex status` has to say, before it is put as text or as JSON.

#ifndef FASTINDEX_PLUGIN_LLDB_COMMANDS_REPORT_H
#define FASTINDEX_PLUGIN_LLDB_COMMANDS_REPORT_H

#include "lldb/commands/Commands.h"
#include "lldb/module/ModuleState.h"

namespace fastindex::plugin {

struct SymbolReport : SymbolStatus {
  /// LLDB's thread is held up for all of it.
  double Seconds = 0;

  std::string cache() const {
    return From == Source::Stock ? "" : Cache.describe();
  }
};

struct ModuleReport {
  std::string Path, DebugFile;
  ModuleStatus Status;
  WorkClock::Reading Time;
  uint64_t Rows = 0, Names = 0, StockRows = 0;
  std::string Cache;
  SymbolReport Symbols;
  AddressStatus Addresses;
  BreakpointStatus Breakpoints;
  InflatedStatus Inflated;
  uint64_t DieTables = 0, LineTables = 0, WarmedUnits = 0, FunctionLists = 0;
  bool ReadsAhead = false, IsReadable = true;
  std::optional<JoinedDwarf> Joined;

  double waited() const { return Time.HeldUp + Symbols.Seconds; }
  /// The parts of the index's time.
  std::vector<std::pair<llvm::StringRef, double>> phases() const;
};

struct Report {
  explicit Report(const Activation &State);

  const Activation &State;
  /// Of all modules, also those without DWARF.
  std::vector<SymbolReport> SymbolTables;
  /// Leaves out a module whose index nobody has needed yet.
  std::vector<ModuleReport> Modules;
};

// Each is in the Status*.cpp of its name.
void printJson(llvm::raw_ostream &Out, const Report &All);
void printText(llvm::raw_ostream &Out, const Report &All, bool Summarises);

} // namespace fastindex::plugin

#endif
