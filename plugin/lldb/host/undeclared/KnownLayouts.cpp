// What the SDK does not declare, by version: the one file to extend for a new
// LLDB.

#include "lldb/host/undeclared/KnownLayouts.h"
#include "lldb/host/access/DeclaredLayout.h"

namespace fastindex::plugin {

namespace {

/// The virtual methods that `SymbolFileDWARF` adds to its declared base.
constexpr unsigned DwarfMethods = 13;

/// The version that brought a method of `DWARFIndex`.
unsigned firstWith(Method Which) {
  switch (Which) {
  case Method::TypesWithQuery:
  case Method::NamespacesWithParents:
    return 20;
  case Method::FunctionsByNames:
    return 22;
  default:
    return 0;
  }
}

void addIndex(Layout &Into) {
  // Method has them in the order of the vtable.
  unsigned Slot = 0;
  for (size_t Each = 0; Each < IndexMethods; ++Each)
    if (Into.Major >= firstWith(Method(Each)))
      Into[Method(Each)] = Slot++;
  Into[Class::ManualIndex] = Into[Class::DebugNamesIndex] = Slot;
  if (Into.Major == 18) {
    Into.SignaturesToAvoid = 0;
    Into.Tables = 0x38;
    Into.Indexed = 0xf8;
  }
  if (Into.Major >= 22)
    Into.IndexedValue = Into.OnceDone;
  if (Into.Major >= 23)
    Into.Fallback = 0x88;
}

void addStringPool(Layout &Into) {
  // Until 23 the lock has two counters, and the allocator one.
  unsigned Counters = Into.Major < 23 ? sizeof(Word) : 0;
  constexpr unsigned MapAndAllocator = 0x70;
  Into.PoolMap = Into.SharedMutexSize + Counters;
  Into.PoolShard = Into.PoolMap + MapAndAllocator + Counters;
  Into.Maps = Into.Major == 18  ? Hashing::ShardsByDjb
              : Into.Major < 23 ? Hashing::AsOurs
                                : Hashing::Linear;
}

/// As in 22 and 23. No older parser is touched.
void addTypeParser(Layout &Into) {
  Into[Class::TypeParser] = 11;
  Into[Method::ParseType] = 2;
  Into[Method::NameOfFunction] = 3;
}

} // namespace

Layout expectedLayout() {
  Layout Result = access::declaredLayout();
  Result[Class::SymbolFile] += DwarfMethods;
  Result[Class::SplitSymbolFile] += DwarfMethods;
  Result.GuardsRanges = Result.Major >= 20;
  Result.AskingOpensDwos = Result.TwinsGoByName = Result.Major == 18;
  Result.StatisticsMakeNoSymtab = Result.Major >= 21;
  addIndex(Result);
  addStringPool(Result);
  addTypeParser(Result);
  return Result;
}

} // namespace fastindex::plugin
