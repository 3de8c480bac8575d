#include "lldb/host/hooks/HookTable.h"
#include "lldb/host/hooks/StringHooks.h"

namespace fastindex::plugin::bridge {

template <Class Of, size_t... Methods>
static void addIndex(std::vector<seam::Hook> &Table, FeatureSet Serves,
                     std::index_sequence<Methods...>) {
  (Table.push_back(seam::hook<Of, Method(Methods)>(Serves, onIndexCall)), ...);
}

/// Two features share this slot.
static Returned onTypeSystemForAll(Hooks &Target, const Call &C) {
  Returned Result = onGetTypeSystem(Target, C);
  noticeTypeSystem(C);
  return Result;
}

std::vector<seam::Hook> hookTable() {
  using enum Class;
  using enum Method;
  using F = Feature;
  using seam::hook;
  // clang-format off
  std::vector<seam::Hook> Table = {
      hook<SymbolFile, Destructor>({}, onFileClosed),
      hook<SymbolFile, DeletingDestructor>({}, onFileClosed),
      hook<SymbolFile, CalculateAbilities>({}, onFileOpened),
      hook<SymbolFile, WasSavedToCache>({}, onWasSavedToCache),
      hook<SymbolFile, GetModuleMutex>({F::ReadUnits, F::ReadLines}, nullptr),
      hook<SymbolFile, GetTypeSystem>({F::ReadUnits, F::ReadLines, F::MovedDwarf, F::StringSummary}, onTypeSystemForAll),
      hook<SymbolFile, ParseBlocks>({F::MovedDwarf}, onParseBlocks),
      hook<SymbolFile, ResolveAddress>({F::AddressMap}, onResolveAddress),
      hook<SymbolFile, ParseLineTable>({F::LineTables}, onParseLineTable),
      hook<SymbolFile, FindFunctionsByRegex>({F::SymbolSearch, F::RustNames}, onRegexSearch),
      hook<SymbolFile, FindFunctionsByName>({F::RustNames}, onNameSearch),
      hook<SymbolFile, GetSymtab>({F::SymbolSearch, F::SymbolLookup}, onGetSymtab),
      hook<SymbolFile, ListSplitFiles>({F::Split}, onReportSplitFiles),
      hook<SymbolFile, CountSplitFiles>({F::Split}, onReportSplitFiles),
      hook<BareSymbolFile, FindFunctionsByRegex>({F::SymbolSearch}, onRegexSearch),
      hook<BareSymbolFile, GetSymtab>({F::SymbolSearch, F::SymbolLookup}, onGetSymtab),
      hook<SplitSymbolFile, AskedOfSplitFiles>({F::Split}, nullptr),
      hook<ElfFile, ReadSectionData>({F::Inflate, F::SharedDwarf, F::Symbols}, onReadSection),
      hook<ElfFile, ParseSymtab>({F::Symbols}, onParseSymtab),
      hook<ElfFile, SetLoadAddress>({F::ReadAhead}, onSetLoadAddress),
      hook<LineResolver, SearchCallback>({F::LineIndex, F::SkipUnits, F::ReadLines}, onLineSearch),
      hook<OpenFilter, CompUnitPasses>({F::SkipUnits}, onUnitPasses),
      hook<ModuleFilter, CompUnitPasses>({F::SkipUnits}, onUnitPasses),
      hook<LookupCommand, DoExecute>({F::SymbolLookup}, onLookupCommand),
      hook<Class::TypeParser, ParseType>({F::Templates}, onParseType),
      hook<TypeSystem, IsForcefullyCompleted>({F::StringSummary}, onIsForcefullyCompleted),
      hook<TypeSystem, GetBitSize>({F::StringSummary}, onBitSize),
      hook<TypeSystem, GetBitSizeOrError>({F::StringSummary}, onBitSize),
      hook<TypeSystem, GetNumChildren>({F::StringSummary}, onNumChildren),
      hook<TextSummary, FormatObject>({F::StringSummary}, onSummary),
      hook<CallbackSummary, FormatObject>({F::StringSummary}, onSummary),
  };
  // clang-format on
  constexpr auto EveryMethod = std::make_index_sequence<IndexMethods>();
  addIndex<ManualIndex>(Table, {}, EveryMethod);
  addIndex<DebugNamesIndex>(Table, {F::DebugNames}, EveryMethod);
  return Table;
}

} // namespace fastindex::plugin::bridge
