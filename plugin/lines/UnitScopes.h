#ifndef FASTINDEX_PLUGIN_LINES_UNITSCOPES_H
#define FASTINDEX_PLUGIN_LINES_UNITSCOPES_H

#include "lines/FunctionBlocks.h"
#include "lines/Hit.h"

namespace fastindex::lines {

/// Makes hits of addresses that LLDB looks for in one unit.
class UnitScopes {
public:
  /// \p Dies are those of the unit, or of its split unit.
  UnitScopes(const LineIndex &Index, uint32_t UnitNumber, const UnitDies &Dies,
             Bytes Functions, UnitRows &Rows, const Query &Asked,
             const SearchHost &Host);

  /// None if LLDB drops it, as its function begins after the line asked for.
  llvm::Expected<std::optional<Hit>> hitAt(uint64_t Address);
  /// The inlined calls on the line asked for, in the function at \p Address.
  llvm::Expected<std::vector<Hit>> callsAround(uint64_t Address);
  /// What LLDB would have parsed for the calls of the two above.
  std::vector<Visit> takeVisits() { return std::exchange(Visits, {}); }

private:
  struct Place {
    Hit Found;
    FunctionBlocks *Function = nullptr;
    const FunctionBlocks::Block *Block = nullptr;
  };

  /// Null if there is none.
  llvm::Expected<FunctionBlocks *> functionAt(uint64_t Address);
  llvm::Expected<Place> placeAt(uint64_t Address);
  llvm::Expected<Declaration> declarationOf(const Place &Of);
  llvm::Error measurePrologue(Place &Of);
  bool isAskedCall(const BlockFacts &Call);

  const LineIndex &Index;
  uint32_t UnitNumber;
  const UnitDies &Dies;
  llvm::ArrayRef<FunctionRange> Functions;
  UnitRows &Rows;
  const Query &Asked;
  const SearchHost &Host;
  Origins Facts{Index, Dies, Rows};
  /// By DIE.
  std::map<uint32_t, std::unique_ptr<FunctionBlocks>> Parsed;
  std::vector<Visit> Visits;
};

/// Row \p Number as a hit outside any block.
Hit hitOfRow(UnitRows &Rows, uint32_t Number);

} // namespace fastindex::lines

#endif
