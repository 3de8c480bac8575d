#ifndef FASTINDEX_PLUGIN_LLDB_HOST_FEATURES_H
#define FASTINDEX_PLUGIN_LLDB_HOST_FEATURES_H

#include "fastindex/support/Settings.h"
#include <array>
#include <atomic>

namespace fastindex::plugin {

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
  SkipUnits,
  ReadLines,
  Interrupt,
  Symbols,
  StringPool,
  AddressMap,
  SymbolSearch,
  DieTables,
  ReadAhead,
  NearestLine,
  LineTables,
  SharedDwarf,
  FirstMatch,
};

struct FeatureSwitch {
  Feature Which;
  /// Of its setting, and in `status`.
  llvm::StringLiteral Name;
  bool Settings::*IsOn;
};

constexpr FeatureSwitch FeatureSwitches[] = {
    {Feature::Overlap, "overlap", &Settings::Overlap},
    {Feature::Inflate, "inflate", &Settings::Inflate},
    {Feature::DebugNames, "debug-names", &Settings::DebugNames},
    {Feature::Split, "split", &Settings::Split},
    {Feature::FunctionFilter, "function-filter", &Settings::FunctionFilter},
    {Feature::TypeFilter, "type-filter", &Settings::TypeFilter},
    {Feature::RegexFilter, "regex-filter", &Settings::RegexFilter},
    {Feature::ReadUnits, "read-units", &Settings::ReadUnits},
    {Feature::SkipUnits, "skip-units", &Settings::SkipUnits},
    {Feature::ReadLines, "read-lines", &Settings::ReadLines},
    {Feature::Interrupt, "interrupt", &Settings::Interrupt},
    {Feature::Symbols, "symbols", &Settings::Symbols},
    {Feature::StringPool, "string-pool", &Settings::StringPool},
    {Feature::AddressMap, "address-map", &Settings::AddressMap},
    {Feature::SymbolSearch, "symbol-search", &Settings::SymbolSearch},
    {Feature::DieTables, "die-tables", &Settings::DieTables},
    {Feature::ReadAhead, "read-ahead", &Settings::ReadAhead},
    {Feature::NearestLine, "nearest-line", &Settings::NearestLine},
    {Feature::LineTables, "line-tables", &Settings::LineTables},
    {Feature::SharedDwarf, "shared-dwarf", &Settings::SharedDwarf},
    {Feature::FirstMatch, "first-match", &Settings::FirstMatch},
};

/// A feature is used unless the user has turned it off or its probe has failed.
/// Thread-safe.
class Features {
public:
  bool uses(Feature Which) const { return !((Off | Failed) & bit(Which)); }
  bool trusts(Feature Which) const { return !(Failed & bit(Which)); }

  void choose(const Settings &Chosen);
  /// Does nothing for success. The first failure is the one that is kept.
  void failOn(Feature Which, llvm::Error Problem);
  /// Empty if it is used.
  std::string whyOff(Feature Which) const;

private:
  static uint32_t bit(Feature Which) { return 1U << unsigned(Which); }

  std::atomic<uint32_t> Off = 0, Failing = 0, Failed = 0;
  std::array<std::string, std::size(FeatureSwitches)> Problems;
};

} // namespace fastindex::plugin

#endif
