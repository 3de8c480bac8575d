#ifndef FASTINDEX_SYMBOLIZE_DEBUGINFO_H
#define FASTINDEX_SYMBOLIZE_DEBUGINFO_H

#include "fastindex/dwarf/DebugSearch.h"
#include "fastindex/symbolize/DwarfUnit.h"
#include <atomic>
#include <set>

namespace fastindex {

/// How many of each table have been built so far.
struct Counters {
  std::atomic<size_t> Units = 0, SplitUnits = 0, ScopeTrees = 0, LineTables = 0,
                      VariableIndexes = 0, SymbolSorts = 0, CodeMaps = 0;
  /// About the most memory that its debug files and their tables take.
  std::atomic<size_t> Bytes = 0;
  /// Of the sections that have been read, inflated.
  std::atomic<size_t> DwarfBytes = 0;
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

  /// The file that has the DWARF, which may be the program.
  const Binary &debugFile() const;
  size_t numUnits() const;
  /// Null if the unit is damaged.
  const DwarfUnit *unit(size_t Index) const;
  /// The index of the unit whose code holds \p Address.
  std::optional<size_t> unitAt(uint64_t Address) const;

  /// Where the first section of code starts. Zero in an object file.
  uint64_t lowestCode() const { return LowestCode; }
  /// What a linker drops keeps its DWARF and its size, and starts at zero. It
  /// may seem to cover what is really there.
  bool isDropped(uint64_t Start) const { return !Start && LowestCode; }

  /// The ranges for which unitAt gives each unit.
  std::vector<std::vector<AddressRange>> rangesByUnit() const;

  /// Every file whose presence or content can change an answer, but for `.dwo`
  /// files. The program comes first. This reads no DWARF.
  std::vector<std::string> inputPaths() const;
  /// The `.dwo` files that have been looked for.
  std::vector<std::string> splitPaths() const;

  Counters &counters() const { return Counts; }
  /// Does nothing for a success.
  void warn(llvm::Error Problem) const;
  /// The warnings since the last call, sorted.
  std::set<std::string> takeWarnings() const;
  /// Whether or not it was taken. Empty if there has been none.
  std::string firstWarning() const;

private:
  friend class DwarfUnit;

  /// Each is null if there is no such file, or it cannot be read.
  const SymbolizedFile *mainFile() const;
  const SymbolizedFile *sharedFile() const;
  const SymbolizedFile *splitFile(const SplitRef &Ref) const;
  AddressMap mapUnits() const;
  std::optional<Binary> fetchDebugFile() const;

  Binary Program;
  DebugSearch Search;
  uint64_t LowestCode;
  mutable Lazy<std::unique_ptr<SymbolizedFile>> Main, Shared, Package;
  mutable Lazy<Binary> Found;
  mutable Lazy<std::optional<Binary>> Fetched;
  std::unique_ptr<SplitFileSet> Dwos;
  mutable Lazy<AddressMap> Units;
  mutable Counters Counts;
  mutable std::mutex WarningsMutex;
  mutable std::set<std::string> Warnings;
  mutable std::string FirstWarning;
};

} // namespace fastindex

#endif
