// All that we assume about LLDB's classes. host/access fills in what its SDK
// declares, and host/undeclared the rest. The self-check proves it before the
// plugin takes over.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ABI_LAYOUT_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ABI_LAYOUT_H

#include "lldb/host/abi/Memory.h"

namespace fastindex::plugin {

/// The classes whose vtables we need.
enum class Class : uint8_t {
  ManualIndex,
  DebugNamesIndex,
  SymbolFile,
  SplitSymbolFile,
  /// That of a module without DWARF.
  BareSymbolFile,
  ElfFile,
  Module,
  Symbol,
  LineResolver,
  AddressResolver,
  /// The search filters of a breakpoint in any module, and in some.
  OpenFilter,
  ModuleFilter,
  /// `image lookup`.
  LookupCommand,
  /// `DWARFASTParserClang`.
  TypeParser,
  /// clang's.
  TypeSystem,
  /// The summaries of a type that are a format string, and a C++ function.
  TextSummary,
  CallbackSummary,
};
constexpr size_t NumClasses = size_t(Class::CallbackSummary) + 1;

/// The virtual methods that we replace or call.
enum class Method : uint8_t {
  // Of every class.
  Destructor,
  DeletingDestructor,
  // Of `DWARFIndex`.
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
  // Of `SymbolFile`.
  CalculateAbilities,
  /// One that LLDB can be made to call on each split file that is open.
  AskedOfSplitFiles,
  /// For `image dump separate-debug-info`, and for the statistics.
  ListSplitFiles,
  CountSplitFiles,
  WasSavedToCache,
  GetModuleMutex,
  GetTypeSystem,
  ResolveAddress,
  FindFunctionsByName,
  FindFunctionsByRegex,
  GetSymtab,
  ParseLineTable,
  ParseBlocks,
  // Of `ObjectFile`.
  ReadSectionData,
  ParseSymtab,
  SetLoadAddress,
  // Of `TypeSystem`. An LLDB has one of the two for a size.
  IsForcefullyCompleted,
  GetBitSize,
  GetBitSizeOrError,
  /// Only where it can fail.
  GetNumChildren,
  // Of `TypeSummaryImpl`.
  FormatObject,
  // Of `Searcher`, and of `SearchFilter`.
  SearchCallback,
  CompUnitPasses,
  // Of `CommandObjectParsed`.
  DoExecute,
  // Of `DWARFASTParser`.
  ParseType,
  NameOfFunction,
};
constexpr size_t NumMethods = size_t(Method::NameOfFunction) + 1;
/// Those of an index are the first so many.
constexpr size_t IndexMethods = size_t(Method::CalculateAbilities);

/// How LLVM's hash tables are built.
enum class Hashing : uint8_t {
  /// As ours, but the string pool picks a shard by another hash.
  ShardsByDjb,
  AsOurs,
  /// With no tombstones, and a bitmap of the buckets that are in use.
  Linear,
};

struct Layout {
  static constexpr unsigned NoSlot = ~0U;

  Layout() {
    for (unsigned &Slot : Slots)
      Slot = NoSlot;
  }
  unsigned &operator[](Method Which) { return Slots[size_t(Which)]; }
  unsigned operator[](Method Which) const { return Slots[size_t(Which)]; }
  bool has(Method Which) const { return (*this)[Which] != NoSlot; }
  /// How many virtual methods it has.
  unsigned &operator[](Class Which) { return Sizes[size_t(Which)]; }
  unsigned operator[](Class Which) const { return Sizes[size_t(Which)]; }

  unsigned Major = 0;
  unsigned Slots[NumMethods];
  unsigned Sizes[NumClasses] = {};

  // Of LLDB's C++ library.
  unsigned SharedMutexSize = 0;
  /// The first word of a `std::once_flag` whose call is done.
  Word OnceDone = 0;

  /// A lock guards the table of `.debug_ranges`, or there is none.
  bool GuardsRanges = true;
  /// It opens every split file when it is asked about those that are open.
  bool AskingOpensDwos = false;
  /// It puts a symbol in the module's first section with the name of its own.
  bool TwinsGoByName = false;
  /// `GetSymtab` has an argument, which only the statistics make false.
  bool StatisticsMakeNoSymtab = false;
  Hashing Maps = Hashing::AsOurs;

  // In `ManualDWARFIndex`.
  unsigned IndexTime = 0x10;
  unsigned SymbolFile = 0x18;
  unsigned UnitsToAvoid = 0x20;
  /// Zero if there is no such member.
  unsigned SignaturesToAvoid = 0x38;
  unsigned Tables = 0x50;
  unsigned Indexed = 0x110;
  /// That member once it is set: a bool, or a `std::once_flag`.
  Word IndexedValue = 1;
  /// The `ManualDWARFIndex` that is the last member of `DebugNamesDWARFIndex`.
  unsigned Fallback = 0x98;

  /// Of the `function_ref`, two words, among the arguments of FunctionsByName.
  unsigned FunctionCallback = 4;

  /// The symbol file, in a `DWARFUnit`.
  unsigned FileOfUnit = 0x10;

  // From `RegularExpression` to the flags that LLVM compiled it with.
  unsigned RegexProgram = 0;
  unsigned RegexError = 0;
  unsigned RegexGuts = 0x18;
  unsigned RegexFlags = 0x28;

  /// The size of a shard of the string pool, and where its map follows its
  /// lock.
  unsigned PoolShard = 0;
  unsigned PoolMap = 0;

  unsigned manualSize() const { return Indexed + sizeof(Word); }
};

} // namespace fastindex::plugin

#endif
