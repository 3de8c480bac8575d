#include "fastindex/support/Text.h"
#include "lldb/check/RowDiff.h"
#include "lldb/commands/Commands.h"
#include "lldb/module/ModuleState.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace fastindex::plugin {

/// Enough for a bug report.
static constexpr size_t MaxRowsShown = 100;

static bool isNamed(StringRef Path, StringRef Typed) {
  SmallString<256> Expanded;
  sys::fs::expand_tilde(Typed, Expanded);
  return Path == Typed || sys::path::filename(Path) == Typed ||
         sys::fs::equivalent(Path, Expanded);
}

static std::string verdict(size_t Differences) {
  return Differences ? formatv("{0} differ from stock", Differences).str()
                     : "same as stock";
}

/// Gives the number of rows that differ.
static Expected<size_t> verify(ModuleState &Module, raw_ostream &Out) {
  std::string Path = printable(Module.Object->info().ModulePath);
  const Host &Lldb = Module.Shared.Lldb;
  ModuleStatus &Status = Module.status();
  // With preloading off, nothing may have needed the index yet.
  if (Status.Answerer == Source::Undecided)
    Lldb.Stock.preload(Module.File);
  std::shared_ptr<const Index> Ours = Status.Outcome.Names;
  if (!Ours || !Status.StockIndex) {
    Out << Path << ": left to stock LLDB (" << printable(Status.Reason)
        << ")\n";
    return 0;
  }
  IndexHandle Stock = *Status.StockIndex;
  if (Error E = verifyWhole(*Ours)) {
    Module.discardDamaged(std::move(E));
    return verify(Module, Out);
  }

  Lldb.Stock.buildIndex(Stock);
  size_t Differences = 0;
  if (Error E = diffRows(*Ours, Lldb.Indexes.inspect(Stock).Tables,
                         [&](const RowDifference &Row) {
                           if (++Differences <= MaxRowsShown)
                             Out << formatv("  only in {0}: {1}: {2} \"{3}\"\n",
                                            Row.OnlyStockHasIt ? "stock"
                                                               : "fastindex",
                                            tableTitle(Row.In), Row.Ref.str(),
                                            printable(Row.Name));
                         }))
    return E;
  Out << formatv("{0}: {1} rows, {2}\n", Path, Ours->numRows(),
                 verdict(Differences));
  return Differences;
}

namespace {

/// Counts differences, and shows the first.
struct Reporter {
  raw_ostream &Out;
  size_t Differences = 0;

  void operator()(const Twine &Difference) {
    if (++Differences <= MaxRowsShown)
      Out << "  " << Difference << '\n';
  }
};

} // namespace

static size_t verifyAddresses(ModuleState &Module, raw_ostream &Out) {
  const Host &Lldb = Module.Shared.Lldb;
  Lldb.Units.unitAt(Module.File, UINT64_MAX - 1);
  const AddressStatus &Map = Module.Addresses.status();
  std::string Path = printable(Module.Object->info().ModulePath);
  Reporter Report{Out};
  if (Map.From == Source::Stock || Map.From == Source::Undecided) {
    Out << formatv("addresses of {0}: left to stock LLDB ({1})\n", Path,
                   Map.From == Source::Stock ? printable(Map.Reason)
                                             : "it has not asked us for them");
  } else {
    Lldb.Stock.compareAddressMap(Module.File, Report);
    Out << formatv("addresses of {0}: {1} ranges, {2}\n", Path, Map.Ranges,
                   verdict(Report.Differences));
  }
  return Report.Differences;
}

static size_t verifyUnits(ModuleState &Module, raw_ostream &Out) {
  std::string Path = printable(Module.Object->info().ModulePath);
  if (!Module.isOurs()) {
    Out << formatv("units of {0}: left to stock LLDB\n", Path);
    return 0;
  }
  Reporter Report{Out};
  for (uint64_t Unit : Module.Rows.verify())
    Report(formatv("the unit at {0:x} has other lines", Unit));
  for (uint64_t Unit : Module.Dies.verify())
    Report(formatv("the unit at {0:x} has other DIEs", Unit));
  if (Module.Rows.numGiven() || Module.Dies.numGiven())
    Out << formatv("units of {0}: {1} line tables and {2} DIE tables, {3}\n",
                   Path, Module.Rows.numGiven(), Module.Dies.numGiven(),
                   verdict(Report.Differences));
  else
    Out << formatv(
        "units of {0}: none compared, as LLDB makes their tables itself\n",
        Path);
  return Report.Differences;
}

static size_t verify(StockOracle &Stock, const SymbolStatus &Table,
                     raw_ostream &Out) {
  std::string Path = printable(Table.Module->Path);
  Reporter Report{Out};
  if (Table.From == Source::Stock)
    Out << formatv("symbols of {0}: left to stock LLDB ({1})\n", Path,
                   printable(Table.Reason));
  else if (!Stock.compareSymbols(*Table.Module, Table.Count, Report))
    Out << formatv("symbols of {0}: LLDB has changed them since\n", Path);
  else
    Out << formatv("symbols of {0}: {1}, {2}\n", Path, Table.Count,
                   verdict(Report.Differences));
  return Report.Differences;
}

Error runVerify(const Invocation &Command) {
  if (Command.Args.size() > 1)
    return createStringError("usage: fastindex verify [MODULE]");
  if (!Command.State.Problem.empty())
    return createStringError("fastindex is inactive: " + Command.State.Problem);
  size_t Modules = 0, Differences = 0;
  Error Problems = Error::success();
  Command.State.Owner.forEachModule([&](ModuleState &Module) {
    const ObjectInfo &Info = Module.Object->info();
    if (!Command.Args.empty() && !isNamed(Info.ModulePath, Command.Args[0]) &&
        !isNamed(Info.Path, Command.Args[0]))
      return;
    ++Modules;
    // With preloading off, nothing may have needed the index yet.
    if (Module.status().Answerer == Source::Undecided)
      Module.Shared.Lldb.Stock.preload(Module.File);
    // First, since LLDB makes its own DIE tables when it builds its index.
    std::string OfUnits;
    raw_string_ostream Later(OfUnits);
    Differences += verifyUnits(Module, Later);
    if (Expected<size_t> Found = verify(Module, Command.Out))
      Differences += *Found;
    else
      Problems = joinErrors(std::move(Problems), Found.takeError());
    Differences += verifyAddresses(Module, Command.Out);
    Command.Out << OfUnits;
  });
  for (const SymbolStatus &Table : Command.State.Owner.symbolTables())
    if (Command.Args.empty() || isNamed(Table.Module->Path, Command.Args[0])) {
      ++Modules;
      Differences +=
          verify(Command.State.Owner.context().Lldb.Stock, Table, Command.Out);
    }
  if (Problems)
    return Problems;
  if (Modules == 0)
    return createStringError(Command.Args.empty()
                                 ? "no module is loaded"
                                 : "no module is named '" +
                                       printable(Command.Args[0]) + "'");
  if (Differences)
    return createStringError(formatv("{0} rows differ between fastindex {1} "
                                     "and LLDB {2}; please report this",
                                     Differences, FASTINDEX_VERSION,
                                     Command.State.LldbMajor));
  return Error::success();
}

} // namespace fastindex::plugin
