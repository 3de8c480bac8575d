// Where variables are: globals by address, and locals in their frame.

#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_VARIABLES_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_VARIABLES_H

#include "fastindex/symbolize/Module.h"
#include "symbolize/AddressMap.h"
#include "symbolize/SymbolTable.h"

namespace fastindex {

/// The variables of a whole program that have a fixed address. Nothing says
/// which unit has the one at an address, so this reads them all, in parallel.
class VariableIndex {
public:
  explicit VariableIndex(const Module &Of);

  /// The variable that \p Named stands for, or else the one that covers \p
  /// Address. Null if there is none.
  Die find(uint64_t Address,
           const std::optional<SymbolTable::Symbol> &Named) const;

private:
  struct Variable {
    uint64_t Address;
    Die Entry;
  };

  Die covering(uint64_t Address) const;

  const DebugInfo *Program;
  /// As in an object file, where each section starts at zero.
  bool SharesAddresses;
  std::vector<Variable> ByAddress;
  /// Owned by the offsets of DIEs.
  std::vector<AddressMap> ByUnit;
  AddressMap Units;
};

/// The variables and parameters of \p Function, of its blocks and of the calls
/// that are inlined into it. \p Outermost is the function that has the frame.
std::vector<Local> localsOf(Die Function, Die Outermost);

} // namespace fastindex

#endif
