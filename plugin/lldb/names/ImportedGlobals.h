#ifndef FASTINDEX_PLUGIN_LLDB_NAMES_IMPORTEDGLOBALS_H
#define FASTINDEX_PLUGIN_LLDB_NAMES_IMPORTEDGLOBALS_H

#include "fastindex/dwarf/Declarations.h"
#include "fastindex/dwarf/SharedDwarf.h"
#include "lldb/contract/Rows.h"

namespace fastindex::plugin {

/// The constants that dwz moved from a compile unit to the partial units that
/// it imports. LLDB takes a unit's globals to be those that lie in it.
class ImportedGlobals {
public:
  ImportedGlobals(const JoinedDwarf &Joined, llvm::ArrayRef<HostRow> All);

  std::vector<HostRow> of(uint32_t Unit, Declarations &Declared) const;

private:
  const JoinedDwarf &Joined;
  std::vector<std::vector<HostRow>> ByUnit;
};

} // namespace fastindex::plugin

#endif
