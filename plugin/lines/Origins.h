// What LLDB learns about a function or a block, from its DIE and from those
// that it refers to as its specification or abstract origin.

#ifndef FASTINDEX_PLUGIN_LINES_ORIGINS_H
#define FASTINDEX_PLUGIN_LINES_ORIGINS_H

#include "lines/UnitDies.h"
#include "lines/UnitRows.h"

namespace fastindex::lines {

inline bool isOrigin(dw::Attribute Name) {
  return Name == dw::DW_AT_specification || Name == dw::DW_AT_abstract_origin;
}

/// What LLDB's `GetDIENamesAndRanges` gives: the nearest DIE wins.
struct BlockFacts {
  bool HasName = false, HasLinkageName = false;
  RangeList Ranges;
  std::optional<uint32_t> DeclFile, DeclLine, CallFile, CallLine, CallColumn;

  bool isInlined() const { return HasName || HasLinkageName; }
};

struct Declaration {
  SourcePath File;
  uint32_t Line = 0;
};

/// For one unit. It opens the others that references lead into.
class Origins {
public:
  /// \p Rows are those of \p Home, or of its skeleton.
  Origins(const LineIndex &Index, const UnitDies &Home, UnitRows &Rows)
      : Index(Index), Home(Home), Rows(Rows) {}

  llvm::Expected<BlockFacts> describe(uint64_t Block);
  /// That of the function's type, for which the last attribute wins.
  llvm::Expected<Declaration> declarationOf(uint64_t Function,
                                            const SearchRules &Rules);

private:
  struct Die {
    const UnitDies *In;
    uint64_t Offset;
  };
  using Attributes = llvm::SmallVector<std::pair<dw::Attribute, FormValue>, 16>;
  struct TypeFacts {
    const UnitDies *FileOwner = nullptr;
    uint64_t File = 0;
    uint32_t Line = 0;
  };

  llvm::Expected<Attributes> read(Die Of);
  llvm::Expected<Die> follow(Die From, const FormValue &Reference);
  llvm::Error gather(Die From, BlockFacts &Into);
  llvm::Error gather(Die From, const SearchRules &Rules, TypeFacts &Into);

  const LineIndex &Index;
  const UnitDies &Home;
  UnitRows &Rows;
  std::map<const Unit *, std::unique_ptr<UnitDies>> Others;
  std::map<const Unit *, UnitFiles> OthersFiles;
  /// Until a chain of references counts as a cycle.
  unsigned ReadsLeft = 0;
};

} // namespace fastindex::lines

#endif
