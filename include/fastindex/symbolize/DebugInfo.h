#ifndef FASTINDEX_SYMBOLIZE_DEBUGINFO_H
#define FASTINDEX_SYMBOLIZE_DEBUGINFO_H

#include "fastindex/dwarf/Binary.h"
#include "fastindex/symbolize/DwarfUnit.h"
#include <atomic>
#include <set>

namespace fastindex {

/// Where debug files are looked for, besides next to the program.
struct DebugSearch {
  /// Each holds a `.build-id` folder.
  std::vector<std::string> BuildIdDirs = {"/usr/lib/debug"};
  /// Mirrors the file system, with the files that debuglinks name.
  std::string DebugLinkRoot = "/usr/lib/debug";
  /// By default, the debug file's path with `.dwp` added.
  std::string Package;
  std::vector<std::string> DsymBundles;
};

/// How many of each table have been built so far.
struct Counters {
  std::atomic<size_t> Units = 0, SplitUnits = 0, ScopeTrees = 0, LineTables = 0,
                      VariableIndexes = 0, SymbolSorts = 0;
};

class AddressMap;
class SplitFileSet;

/// The DWARF of one program: its debug file, split files and dwz file. Nothing
/// is read before it is asked for, and any thread may ask. Damage loses the
/// table that it is in, and leaves a warning.
class DebugInfo {
public:
  DebugInfo(Binary Program, DebugSearch Search);
  ~DebugInfo();

  size_t numUnits() const;
  /// Null if the unit is damaged.
  const DwarfUnit *unit(size_t Index) const;
  /// The index of the unit whose code holds \p Address.
  std::optional<size_t> unitAt(uint64_t Address) const;

  Counters &counters() const { return Counts; }
  /// Does nothing for a success.
  void warn(llvm::Error Problem) const;
  /// The warnings since the last call, sorted.
  std::set<std::string> takeWarnings() const;

private:
  friend class DwarfUnit;

  /// Each is null if there is no such file, or it cannot be read.
  const SymbolizedFile *mainFile() const;
  const SymbolizedFile *sharedFile() const;
  const SymbolizedFile *splitFile(const SplitRef &Ref) const;
  AddressMap mapUnits() const;

  Binary Program;
  DebugSearch Search;
  mutable Lazy<std::unique_ptr<SymbolizedFile>> Main, Shared, Package;
  std::unique_ptr<SplitFileSet> Dwos;
  mutable Lazy<AddressMap> Units;
  mutable Counters Counts;
  mutable std::mutex WarningsMutex;
  mutable std::set<std::string> Warnings;
};

} // namespace fastindex

#endif
