// Where variables are: globals by address, and locals in their frame.

#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_VARIABLES_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_VARIABLES_H

#include "fastindex/symbolize/Module.h"
#include "symbolize/AddressMap.h"

namespace fastindex {

/// The variables of a whole program that have a fixed address. Nothing says
/// which unit has the one at an address, so this reads them all, in parallel.
class VariableIndex {
public:
  explicit VariableIndex(const DebugInfo &Program);

  /// Null if no variable covers \p Address.
  Die find(uint64_t Address) const;

private:
  const DebugInfo *Program;
  /// Owned by the offsets of DIEs.
  std::vector<AddressMap> ByUnit;
  AddressMap Units;
};

/// The variables and parameters of \p Function and of all that is inside it.
std::vector<Local> localsOf(Die Function);

} // namespace fastindex

#endif
