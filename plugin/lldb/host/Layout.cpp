#include "lldb/host/Layout.h"
#include "lldb/host/Sdk.h"
#include <algorithm>

namespace fastindex::plugin {

/// The one table to extend for a new LLDB.
static Layout forLldb(unsigned Major) {
  using enum Method;
  // clang-format off
  switch (Major) {
  case 18: {
    Layout Older = forLldb(19);
    Older.AskingOpensDwos = true;
    Older.Maps = Hashing::ShardsByDjb;
    Older.SignaturesToAvoid = 0;
    Older.Tables = 0x38;
    Older.Indexed = 0xf8;
    return Older;
  }
  case 19:
    return {.Slots = {Destructor, Destructor, Preload,
                      GlobalsByName, GlobalsByRegex, GlobalsOfUnit,
                      ObjCMethods, CompleteObjCClass,
                      TypesByName, TypesByContext, FullyQualifiedType,
                      Namespaces,
                      FunctionsByName, FunctionsByRegex, Dump},
            .GuardsRanges = false};
  case 20:
  case 21:
    return {.Slots = {Destructor, Destructor, Preload,
                      GlobalsByName, GlobalsByRegex, GlobalsOfUnit,
                      ObjCMethods, CompleteObjCClass,
                      TypesByName, TypesByContext, FullyQualifiedType,
                      Namespaces, TypesWithQuery, NamespacesWithParents,
                      FunctionsByName, FunctionsByRegex, Dump}};
  case 22:
    return {.Slots = {Destructor, Destructor, Preload,
                      GlobalsByName, GlobalsByRegex, GlobalsOfUnit,
                      ObjCMethods, CompleteObjCClass,
                      TypesByName, TypesByContext, FullyQualifiedType,
                      Namespaces, TypesWithQuery, NamespacesWithParents,
                      FunctionsByName, FunctionsByNames, FunctionsByRegex,
                      Dump},
            .IndexedValue = 2};
  case 23: {
    Layout Newer = forLldb(22);
    Newer.Maps = Hashing::Linear;
    Newer.Fallback = 0x88;
    Newer.PoolShard = 0xa8;
    Newer.PoolMap = 0x38;
    return Newer;
  }
  default:
    return {};
  }
  // clang-format on
}

Layout Layout::expected() {
  Layout Result = forLldb(sdk::majorVersion());
  Result.Major = sdk::majorVersion();
  Result.Sdk = sdk::slots();
  return Result;
}

unsigned Layout::slotOf(Method Which) const {
  return std::ranges::find(Slots, Which) - Slots.begin();
}

} // namespace fastindex::plugin
