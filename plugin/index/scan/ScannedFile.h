#ifndef FASTINDEX_PLUGIN_INDEX_SCAN_SCANNEDFILE_H
#define FASTINDEX_PLUGIN_INDEX_SCAN_SCANNEDFILE_H

#include "fastindex/dwarf/UnitReader.h"
#include "fastindex/support/Lazy.h"
#include "index/SectionNames.h"
#include "index/scan/ScanPlan.h"
#include <atomic>

namespace fastindex {

/// Where every DIE of a unit begins, for references that the scan's own short
/// list of likely targets cannot follow.
struct UnitOutline {
  UnitReader Reader;
  /// By offset in the unit.
  std::vector<bool> Starts, InClass;
};

/// A file under scan, with what its workers share. Thread-safe.
class ScannedFile {
public:
  ScannedFile(std::unique_ptr<UnitTable> File, Rules Lldb);

  /// For a file that stays open until the index is finished.
  llvm::Error leaveNamesInPlace() {
    return SectionNames::create(File->sections()).moveInto(Names);
  }

  const UnitTable &dwarf() const { return *File; }
  Rules rules() const { return Lldb; }
  /// Null unless they are left in place.
  SectionNames *names() { return Names ? &*Names : nullptr; }
  uint64_t size() const { return Size; }

  /// A table that only \p U uses is compiled into \p Scratch, which is in
  /// cache.
  llvm::Expected<const ScanPlan *> planFor(const Unit &U, ScanPlan &Scratch);
  llvm::Expected<const UnitOutline &> outlineOf(const Unit &U);

private:
  struct SharedPlan {
    size_t Users = 0;
    Lazy<ScanPlan> Plan;
  };

  llvm::Error compile(const Unit &U, ScanPlan &Plan);
  llvm::Expected<const ScanPlan &> sharedPlan(const Unit &U);

  std::unique_ptr<UnitTable> File;
  Rules Lldb;
  std::optional<SectionNames> Names;
  uint64_t Size = 0;
  std::vector<SharedPlan> Plans;
  std::vector<Lazy<UnitOutline>> Outlines;
  std::atomic<uint64_t> AbbrevCost = 0;
};

} // namespace fastindex

#endif
