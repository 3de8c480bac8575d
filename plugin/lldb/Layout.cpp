#include "lldb/Layout.h"
#include <algorithm>

namespace fastindex::plugin {

Layout Layout::forLldb(unsigned Major) {
  using enum Method;
  // clang-format off
  switch (Major) {
  case 19:
    return {Major,
            {Destructor, Destructor, Preload,
             GlobalsByName, GlobalsByRegex, GlobalsOfUnit,
             ObjCMethods, CompleteObjCClass,
             TypesByName, TypesByContext, FullyQualifiedType, Namespaces,
             FunctionsByName, FunctionsByRegex, Dump},
            /*IndexedValue=*/1};
  case 20:
  case 21:
    return {Major,
            {Destructor, Destructor, Preload,
             GlobalsByName, GlobalsByRegex, GlobalsOfUnit,
             ObjCMethods, CompleteObjCClass,
             TypesByName, TypesByContext, FullyQualifiedType, Namespaces,
             TypesWithQuery, NamespacesWithParents,
             FunctionsByName, FunctionsByRegex, Dump},
            /*IndexedValue=*/1};
  case 22:
    return {Major,
            {Destructor, Destructor, Preload,
             GlobalsByName, GlobalsByRegex, GlobalsOfUnit,
             ObjCMethods, CompleteObjCClass,
             TypesByName, TypesByContext, FullyQualifiedType, Namespaces,
             TypesWithQuery, NamespacesWithParents,
             FunctionsByName, FunctionsByNames, FunctionsByRegex, Dump},
            /*IndexedValue=*/2};
  default:
    return {Major, {}, 0};
  }
  // clang-format on
}

unsigned Layout::slotOf(Method Which) const {
  return std::ranges::find(Slots, Which) - Slots.begin();
}

} // namespace fastindex::plugin
