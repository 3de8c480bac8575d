// `Module::FindFunctions` for a regex is not virtual. It asks the symbol file
// for the functions and then, if symbols are wanted too, for the table, which
// it searches. We answer that second call by adding the symbols ourselves, and
// giving it no table.

#include "lldb/host/SdkSymbolSearch.h"
#include "lldb/host/StockIndex.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

/// The last search of this thread, until its next call for a table.
thread_local std::optional<Call> LastSearch;

/// Both calls come from one frame, a few instructions apart. Otherwise the
/// search wanted no symbols, and somebody else wants the table.
bool follows(const Call &Search, const Call &GetTable) {
  // gcc puts the function's epilogue between them.
  constexpr Word FewInstructions = 128;
  return Search.Args[0] == GetTable.Args[0] && Search.Frame == GetTable.Frame &&
         GetTable.ReturnAddress - Search.ReturnAddress <= FewInstructions;
}

} // namespace

Word onSymbolSearchCall(Hooks &Target, const Call &C) {
  if (!Target.features().uses(Feature::SymbolSearch) ||
      !Target.features().trusts(Feature::RegexFilter))
    return C.forward();
  if (C.Slot == seam::layout().Sdk.FindFunctionsByRegex) {
    // LLDB overlooks some symbols if the list has results of another module.
    bool WasEmpty = sdk::countContexts(asPointer<void>(C.Args[3])) == 0;
    C.forward();
    LastSearch = WasEmpty ? std::optional(C) : std::nullopt;
    return 0;
  }
  std::optional<Call> Search = std::exchange(LastSearch, std::nullopt);
  Word Table = C.forward();
  if (!Table || !Search || !follows(*Search, C))
    return Table;
  bool IsDone = sdk::addMatchingSymbols(
      asPointer<void>(Table), asPointer<void>(Search->Args[3]),
      [&](StockFunctions &Functions) {
        return Target.searchSymbols(Functions, readRegex(Search->Args[1], {}));
      });
  return IsDone ? 0 : Table;
}

} // namespace fastindex::plugin
