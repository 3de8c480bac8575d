// LLDB has LLVM expand all rows of a unit's line program, and then copies those
// of live code. In a debug build most are of functions that the linker dropped.
// We make the table directly.
#ifndef FASTINDEX_PLUGIN_LLDB_UNITS_LINETABLES_H
#define FASTINDEX_PLUGIN_LLDB_UNITS_LINETABLES_H

#include "fastindex/dwarf/UnitTable.h"
#include "lldb/object/BorrowedObject.h"
#include "lldb/object/Context.h"

namespace fastindex::plugin {

/// LLDB's rows for a unit. Empty if it is better left to LLDB: it has none, or
/// is unusual.
std::vector<HostLine> makeLineTable(const UnitTable &File, const Unit &U,
                                    uint64_t FirstCodeAddress);

/// Hold the module's mutex.
class LineTables {
public:
  LineTables(Context &Shared, FileHandle File, BorrowedObject &Object)
      : Shared(Shared), File(File), Object(Object) {}

  /// For those of \p Wanted that have none, in parallel.
  void provide(llvm::ArrayRef<HostUnit> Wanted);

  size_t numGiven() const { return Given.size(); }
  /// Makes all that are still to make. Gives the offsets of the units whose
  /// tables are not those that LLDB would make.
  std::vector<uint64_t> verify();

private:
  Context &Shared;
  FileHandle File;
  BorrowedObject &Object;
  bool HasTried = false;
  std::unique_ptr<UnitTable> Units;
  std::vector<HostUnit> Given;
};

} // namespace fastindex::plugin

#endif
