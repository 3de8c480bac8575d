// `Module::FindFunctions` for a regex is not virtual. It asks the symbol file
// for the functions and then, if symbols are wanted too, for the table, which
// it searches. We answer that second call by adding the symbols ourselves, and
// giving it no table.
//
// Anybody else who asks for the table must get it. So the self-check has LLDB
// make such a search, and notes the very instruction that asks.

#include "lldb/host/access/symtab/SymbolContextList.h"
#include "lldb/host/access/symtab/Symtab.h"
#include "lldb/host/bridge/HostDemangler.h"
#include "lldb/host/hooks/HookTable.h"
#include "lldb/host/hooks/SymtabCacheFlags.h"
#include "lldb/host/undeclared/RegularExpression.h"
#include <mutex>

using namespace llvm;

namespace fastindex::plugin::bridge {

namespace {

Word SearchSite = 0;
/// The last search of this thread, until its next call for a table.
thread_local std::optional<Call> LastSearch;

class LldbFunctions final : public SymtabFunctions {
public:
  explicit LldbFunctions(access::Symtab &Table)
      : SymtabFunctions(access::countSymbols(Table), hostDemangler()),
        Table(Table) {}

  std::optional<PooledName> nameOf(size_t Number) override {
    access::SymbolName Name = access::nameOf(Table, Number);
    return Name.IsFunction ? std::optional<PooledName>(Name) : std::nullopt;
  }
  void setDemangled(size_t Number, const char *Pooled) override {
    access::setDemangled(Table, Number, Pooled);
  }
  void complete(size_t Number) override { access::haveLldbName(Table, Number); }

private:
  access::Symtab &Table;
};

Expected<std::vector<uint32_t>> search(Hooks &Target, access::Symtab &Table,
                                       Word Regex) {
  std::lock_guard Lock(access::mutexOf(Table));
  LldbFunctions Functions(Table);
  return Target.searchSymbols(Functions, readRegex(Regex, {}));
}

} // namespace

void setSymbolSearchSite(Word ReturnAddress) { SearchSite = ReturnAddress; }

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
  if (C.ReturnAddress != SearchSite || !Search || Search->Args[0] != C.Args[0])
    return Found;
  std::optional<std::vector<uint32_t>> Chosen =
      expectedToOptional(search(Target, Table, Search->Args[1]));
  if (!Chosen)
    return Found;
  access::addSymbols(Search->arg<access::SymbolContextList>(3), Table, *Chosen);
  return {};
}

} // namespace fastindex::plugin::bridge
