// All that we assume about LLDB's classes that its SDK does not declare. The
// self-check proves it before the plugin takes over.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_LAYOUT_H
#define FASTINDEX_PLUGIN_LLDB_HOST_LAYOUT_H

#include <cstdint>
#include <vector>

namespace fastindex::plugin {

/// The virtual methods of `DWARFIndex`.
enum class Method : uint8_t {
  Destructor,
  Preload,
  GlobalsByName,
  GlobalsByRegex,
  GlobalsOfUnit,
  ObjCMethods,
  CompleteObjCClass,
  TypesByName,
  TypesByContext,
  FullyQualifiedType,
  Namespaces,
  TypesWithQuery,
  NamespacesWithParents,
  FunctionsByName,
  FunctionsByNames,
  FunctionsByRegex,
  Dump,
};

/// The slots of the methods that the SDK does declare.
struct SdkSlots {
  /// Of `SymbolFile`.
  unsigned CalculateAbilities, AskedOfSplitFiles, WasSavedToCache,
      GetModuleMutex, GetTypeSystem, ResolveAddress, FindFunctionsByRegex,
      GetSymtab, ParseLineTable;
  /// Of `ObjectFile`.
  unsigned ReadSectionData, ParseSymtab, SetLoadAddress;
  /// Of `Searcher`, and of `SearchFilter`.
  unsigned SearchCallback, GetDepth, CompUnitPasses;
  /// How many a breakpoint's resolver and its filter have.
  unsigned OfResolver, OfFilter;
};

/// How LLVM's hash tables are built.
enum class Hashing : uint8_t {
  /// As ours, but the string pool picks a shard by another hash.
  ShardsByDjb,
  AsOurs,
  /// With no tombstones, and a bitmap of the buckets that are in use.
  Linear,
};

struct Layout {
  unsigned Major = 0;
  /// In vtable order.
  std::vector<Method> Slots;
  /// The low byte of the "indexed" member once it is set: a bool's, or that of
  /// glibc's `std::once_flag`.
  uint8_t IndexedValue = 1;
  /// A lock guards the table of `.debug_ranges`, or there is none.
  bool GuardsRanges = true;
  /// It opens every split file when it is asked about those that are open.
  bool AskingOpensDwos = false;
  Hashing Maps = Hashing::AsOurs;
  SdkSlots Sdk = {};

  // In `ManualDWARFIndex`.
  unsigned IndexTime = 0x10;
  unsigned SymbolFile = 0x18;
  unsigned UnitsToAvoid = 0x20;
  /// Zero if there is no such member.
  unsigned SignaturesToAvoid = 0x38;
  unsigned Tables = 0x50;
  unsigned Indexed = 0x110;
  /// The `ManualDWARFIndex` that is the last member of `DebugNamesDWARFIndex`.
  unsigned Fallback = 0x98;

  /// Of the `function_ref`, two words, among the arguments of FunctionsByName.
  unsigned FunctionCallback = 4;

  // From `RegularExpression` to the flags that LLVM compiled it with.
  unsigned RegexProgram = 0x20;
  unsigned RegexError = 0x28;
  unsigned RegexGuts = 0x18;
  unsigned RegexFlags = 0x28;

  /// The size of a shard of the string pool, and where its map follows its
  /// lock.
  unsigned PoolShard = 0xb8;
  unsigned PoolMap = 0x40;

  /// For the LLDB that this core was built for. It has no slots if that version
  /// is unknown.
  static Layout expected();

  unsigned manualSize() const { return Indexed + 8; }
  /// The number of slots if this version lacks the method.
  unsigned slotOf(Method Which) const;
  bool has(Method Which) const { return slotOf(Which) < Slots.size(); }
};

} // namespace fastindex::plugin

#endif
