// The plugin's features. Their settings, their lines in `status` and what the
// self-check must prove before each is used all follow from this table.

#ifndef FASTINDEX_PLUGIN_SUPPORT_FEATURETABLE_H
#define FASTINDEX_PLUGIN_SUPPORT_FEATURETABLE_H

#include "fastindex/support/Settings.h"
#include "support/EnumSet.h"

namespace fastindex {

/// A fact about the running LLDB that one probe of the self-check proves.
enum class Proof : uint8_t {
  FunctionScope,
  TypeScope,
  FunctionCallback,
  Regex,
  DebugNames,
  SectionReads,
  SplitUnits,
  AddressMap,
  DieTables,
  Abbreviations,
  LineTables,
  UnitWorkers,
  LineWorkers,
  Resolver,
  Blocks,
  NearestAnswer,
  Locations,
  LoadNotice,
  StringPool,
  SymbolClasses,
  Demangler,
  SymbolTable,
  SymbolSearch,
  LookupCommand,
  PreloadSettings,
  SearchPaths,
  Interpreter,
  Templates,
  FunctionSearch,
  Summaries,
  Count,
};

/// What can be off while the rest of the plugin works.
enum class Feature : uint8_t {
  Overlap,
  Inflate,
  DebugNames,
  Split,
  FunctionFilter,
  TypeFilter,
  RegexFilter,
  ReadUnits,
  LineIndex,
  SkipUnits,
  ReadLines,
  Interrupt,
  Symbols,
  StringPool,
  AddressMap,
  SymbolSearch,
  SymbolLookup,
  Abbreviations,
  DieTables,
  ReadAhead,
  NearestLine,
  LineTables,
  SharedDwarf,
  MovedDwarf,
  FirstMatch,
  Templates,
  RustNames,
  StringSummary,
};
using FeatureSet = EnumSet<Feature>;

struct FeatureRow {
  Feature Which;
  /// Of its setting, and in `status`.
  llvm::StringLiteral Name;
  EnumSet<Proof> Needs;
  llvm::StringLiteral Meaning;
  /// It can change an answer, so the setting `strict` turns it off.
  bool DiffersFromStock = false;
};

// clang-format off
/// In the order of Feature.
inline constexpr FeatureRow FeatureTable[] = {
    {Feature::Overlap, "overlap", {Proof::PreloadSettings},
     "index while LLDB reads the symbol table"},
    {Feature::Inflate, "inflate", {Proof::SectionReads},
     "inflate compressed sections once, for LLDB too"},
    {Feature::DebugNames, "debug-names", {Proof::DebugNames},
     "index the units that .debug_names leaves out"},
    {Feature::Split, "split", {Proof::SplitUnits},
     "index .dwo and .dwp files"},
    {Feature::FunctionFilter, "function-filter", {Proof::FunctionScope},
     "hide functions of other scopes from a qualified lookup", true},
    {Feature::TypeFilter, "type-filter", {Proof::TypeScope},
     "hide types of other scopes from a qualified lookup"},
    {Feature::RegexFilter, "regex-filter", {Proof::Regex},
     "match regular expressions in parallel"},
    {Feature::ReadUnits, "read-units", {Proof::UnitWorkers},
     "have LLDB open and read units in parallel"},
    {Feature::LineIndex, "line-index",
     {Proof::Resolver, Proof::Locations, Proof::AddressMap, Proof::LineTables},
     "place breakpoints on a line from an index of ours", true},
    {Feature::SkipUnits, "skip-units", {Proof::Resolver},
     "skip the units that cannot have a breakpoint's line"},
    {Feature::ReadLines, "read-lines", {Proof::Resolver, Proof::LineWorkers},
     "have LLDB read a breakpoint's line tables in parallel"},
    {Feature::Interrupt, "interrupt", {Proof::Interpreter},
     "let Ctrl-C stop a build, or a search of symbols"},
    {Feature::Symbols, "symbols",
     {Proof::SectionReads, Proof::Demangler, Proof::SymbolTable},
     "make symbol tables in parallel"},
    {Feature::StringPool, "string-pool", {Proof::StringPool},
     "put names straight into LLDB's string pool"},
    {Feature::AddressMap, "address-map", {Proof::AddressMap},
     "prepare LLDB's map from address to unit"},
    {Feature::SymbolSearch, "symbol-search",
     {Proof::Regex, Proof::Demangler, Proof::SymbolSearch},
     "for Tab and a regex, demangle only the symbols that can match"},
    {Feature::SymbolLookup, "symbol-lookup", {Proof::Demangler, Proof::LookupCommand},
     "do the same for image lookup -r -s"},
    {Feature::Abbreviations, "abbreviations", {Proof::Abbreviations},
     "parse .debug_abbrev for LLDB, in parallel"},
    {Feature::DieTables, "die-tables", {Proof::DieTables},
     "make LLDB's table of a unit's DIEs with our reader"},
    {Feature::ReadAhead, "read-ahead", {Proof::DieTables, Proof::LoadNotice},
     "make those tables in the background once the program runs"},
    {Feature::NearestLine, "nearest-line",
     {Proof::Resolver, Proof::NearestAnswer},
     "skip the units that have only lines beyond a breakpoint's"},
    {Feature::LineTables, "line-tables", {Proof::LineTables},
     "make LLDB's line tables with our reader"},
    {Feature::SharedDwarf, "shared-dwarf",
     {Proof::SectionReads, Proof::SearchPaths},
     "read the shared file of dwz -m, which LLDB cannot", true},
    {Feature::MovedDwarf, "moved-dwarf", {Proof::Blocks, Proof::DieTables},
     "after dwz -m, give LLDB what has moved out of a compile unit", true},
    {Feature::FirstMatch, "first-match", {Proof::FunctionCallback},
     "read one unit for a lookup that ends at its first function"},
    {Feature::Templates, "templates", {Proof::Templates},
     "keep the specializations that LLDB takes for others and drops", true},
    {Feature::RustNames, "rust-names",
     {Proof::FunctionSearch, Proof::Regex, Proof::SymbolSearch},
     "find and complete Rust functions as they are written", true},
    {Feature::StringSummary, "string-summary", {Proof::Summaries},
     "show the text of a std::string that the program only declares", true},
};
// clang-format on

constexpr const FeatureRow &rowOf(Feature Which) {
  return FeatureTable[size_t(Which)];
}
static_assert([] {
  for (const FeatureRow &Row : FeatureTable)
    if (&rowOf(Row.Which) != &Row)
      return false;
  return true;
}());

/// Neither its own switch nor `strict` has turned it off.
inline bool isChosen(Feature Which, const Settings &Chosen) {
  return !(Chosen.FeaturesOff & FeatureSet::bit(Which)) &&
         !(Chosen.Strict && rowOf(Which).DiffersFromStock);
}

} // namespace fastindex

#endif
