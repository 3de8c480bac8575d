// `Module::FindFunctions` for a regex is not virtual. It asks the symbol file
// for the functions and then, if symbols are wanted too, for the table, which
// it searches. We answer that second call by adding the symbols ourselves, and
// giving it no table.
//
// Anybody else who asks for the table must get it. So the self-check has LLDB
// make such a search, and notes the very instruction that asks.
//
// `image lookup -r -s` asks in the same way, and is given a table of just the
// symbols that match.

#include "fastindex/support/InterruptWatch.h"
#include "lldb/host/access/Debugger.h"
#include "lldb/host/access/symtab/LookupCommand.h"
#include "lldb/host/access/symtab/SymbolContextList.h"
#include "lldb/host/access/symtab/Symtab.h"
#include "lldb/host/bridge/HostDemangler.h"
#include "lldb/host/hooks/HookTable.h"
#include "lldb/host/hooks/SymtabCacheFlags.h"
#include "lldb/host/undeclared/RegularExpression.h"
#include "llvm/Support/SaveAndRestore.h"
#include <mutex>

using namespace llvm;

namespace fastindex::plugin::bridge {

namespace {

Word SearchSite = 0, LookupSite = 0;
/// The last search of this thread, until its next call for a table.
thread_local std::optional<Call> LastSearch;

/// The `image lookup -r -s` that this thread is running.
struct RunningLookup {
  StringRef Pattern;
  Word Interpreter;
  bool WasInterrupted = false;
};
thread_local RunningLookup *Running = nullptr;

class LldbFunctions final : public SymtabFunctions {
public:
  LldbFunctions(access::Symtab &Table, bool OfAllKinds,
                function_ref<bool()> Stops)
      : SymtabFunctions(access::countSymbols(Table), hostDemangler()),
        Table(Table), OfAllKinds(OfAllKinds), Stops(Stops) {}

  std::optional<PooledName> nameOf(size_t Number) override {
    access::SymbolName Name = access::nameOf(Table, Number);
    return OfAllKinds || Name.IsFunction ? std::optional<PooledName>(Name)
                                         : std::nullopt;
  }
  void setDemangled(size_t Number, const char *Pooled) override {
    access::setDemangled(Table, Number, Pooled);
  }
  void complete(size_t Number) override { access::haveLldbName(Table, Number); }
  bool isInterrupted() override { return Stops(); }

private:
  access::Symtab &Table;
  bool OfAllKinds;
  function_ref<bool()> Stops;
};

/// A breakpoint would lack locations for good, so only Tab can be stopped. The
/// line editor keeps a Ctrl-C to itself.
Expected<std::vector<uint32_t>> search(Hooks &Target, access::Symtab &Table,
                                       const Call &RegexSearch) {
  Word Completer = Target.features().uses(Feature::Interrupt)
                       ? completerOf(Target, RegexSearch)
                       : 0;
  std::optional<InterruptWatch> Watch;
  if (Completer)
    Watch.emplace();
  auto Stops = [&] {
    return Completer &&
           (Watch->sawSignal() || access::isInterpreterInterrupted(Completer));
  };
  std::lock_guard Lock(access::mutexOf(Table));
  LldbFunctions Functions(Table, /*OfAllKinds=*/false, Stops);
  return Target.searchSymbols(Functions, readRegex(RegexSearch.Args[1], {}));
}

access::Symtab &tableToLookIn(Hooks &Target, access::Symtab &Table) {
  auto Stops = [&] {
    return Running->WasInterrupted |=
           Target.features().uses(Feature::Interrupt) &&
           access::isInterpreterInterrupted(Running->Interpreter);
  };
  std::lock_guard Lock(access::mutexOf(Table));
  LldbFunctions Symbols(Table, /*OfAllKinds=*/true, Stops);
  std::optional<std::vector<uint32_t>> Found =
      expectedToOptional(Target.searchSymbols(
          Symbols, {.Pattern = Running->Pattern, .IgnoresCase = false}));
  return Found ? access::excerptOf(Table, *Found) : Table;
}

} // namespace

void setSymbolSearchSite(Word ReturnAddress) { SearchSite = ReturnAddress; }

void setSymbolLookupSite(Word ReturnAddress) { LookupSite = ReturnAddress; }

Returned onLookupCommand(Hooks &Target, const Call &C) {
  RunningLookup Own{access::symbolPatternOf(C.Args[0]),
                    access::interpreterOf(C.Args[0])};
  SaveAndRestore Scope(Running, Target.features().uses(Feature::SymbolLookup) &&
                                        !Own.Pattern.empty()
                                    ? &Own
                                    : nullptr);
  C.forward();
  access::dropExcerpt();
  if (Own.WasInterrupted)
    access::reportInterrupt(C.Args[2]);
  return {};
}

Returned onRegexSearch(Hooks &Target, const Call &C) {
  // LLDB overlooks some symbols if the list has results of another module.
  bool IsOurs = Target.features().uses(Feature::SymbolSearch) &&
                access::countContexts(C.arg<access::SymbolContextList>(3)) == 0;
  C.forward();
  if (C.Of == Class::SymbolFile)
    completeRustNames(Target, C);
  LastSearch = IsOurs ? std::optional(C) : std::nullopt;
  return {};
}

Returned onGetSymtab(Hooks &Target, const Call &C) {
  std::optional<Call> Search = std::exchange(LastSearch, std::nullopt);
  Word Found = C.forward();
  if (!Found)
    return Found;
  auto &Table = *asPointer<access::Symtab>(Found);
  correctCacheFlags(Table, seam::layout().StatisticsMakeNoSymtab &&
                               !uint8_t(C.Args[1]));
  if (C.ReturnAddress == LookupSite && Running)
    return asWord(&tableToLookIn(Target, Table));
  if (C.ReturnAddress != SearchSite || !Search || Search->Args[0] != C.Args[0])
    return Found;
  std::optional<std::vector<uint32_t>> Chosen =
      expectedToOptional(search(Target, Table, *Search));
  if (!Chosen)
    return Found;
  access::addSymbols(Search->arg<access::SymbolContextList>(3), Table, *Chosen);
  return {};
}

} // namespace fastindex::plugin::bridge
