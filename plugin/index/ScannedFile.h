#ifndef FASTINDEX_PLUGIN_INDEX_SCANNEDFILE_H
#define FASTINDEX_PLUGIN_INDEX_SCANNEDFILE_H

#include "fastindex/dwarf/UnitReader.h"
#include "fastindex/support/Lazy.h"
#include "index/ScanPlan.h"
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
  /// \p IsLasting: the file stays open until the index is finished.
  ScannedFile(std::unique_ptr<UnitTable> File, Rules Lldb, bool IsLasting);

  const UnitTable &dwarf() const { return *File; }
  Rules rules() const { return Lldb; }
  Bytes lastingStrings() const {
    return IsLasting ? File->sections()[SectionKind::Str] : Bytes();
  }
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
  bool IsLasting;
  uint64_t Size = 0;
  std::vector<SharedPlan> Plans;
  std::vector<Lazy<UnitOutline>> Outlines;
  std::atomic<uint64_t> AbbrevCost = 0;
};

} // namespace fastindex

#endif
