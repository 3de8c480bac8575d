#ifndef FASTINDEX_PLUGIN_LINES_FUNCTIONBLOCKS_H
#define FASTINDEX_PLUGIN_LINES_FUNCTIONBLOCKS_H

#include "lines/Origins.h"

namespace fastindex::lines {

/// A function and its blocks, as LLDB would parse them. The DIEs are listed at
/// once, and each is read when it is asked about.
class FunctionBlocks {
public:
  struct Block {
    uint64_t Die;
    dw::Tag Tag;
    /// Numbers of blocks: End is the first that is not inside this one.
    uint32_t Parent, End = 0;
    /// Those by which LLDB finds it.
    std::optional<std::optional<RangeList>> Covered;
    std::optional<BlockFacts> Facts;
    /// Those that LLDB's `Block` has, once readAll has found that it makes one.
    std::optional<RangeList> Kept;
  };

  /// Null if LLDB makes no function of \p Die.
  static llvm::Expected<std::unique_ptr<FunctionBlocks>>
  read(const UnitDies &Dies, Origins &Facts, uint64_t Die,
       uint64_t FirstCodeAddress, const SearchRules &Rules);

  uint64_t entry() const { return Entry; }
  /// The first is the function itself.
  llvm::ArrayRef<Block> all() const { return Blocks; }

  /// The innermost block at an address. Null if LLDB has not made that one.
  llvm::Expected<const Block *> blockAt(uint64_t Address);
  /// The inlined call that holds a block which blockAt gave; null if none does.
  const BlockFacts *inlinedAround(const Block &Inner) const;

  /// False if no block is called on that line. It costs far less than readAll.
  llvm::Expected<bool> hasCallOn(uint32_t Line);
  /// Fills in Kept and Facts of each block that LLDB makes.
  llvm::Error readAll();
  /// The code in which LLDB measures the prologue.
  llvm::Expected<AddressRange> prologueRoom();

private:
  FunctionBlocks(const UnitDies &Dies, Origins &Facts,
                 uint64_t FirstCodeAddress, const SearchRules &Rules)
      : Dies(Dies), Facts(Facts), FirstCodeAddress(FirstCodeAddress),
        Rules(Rules) {}

  void arrangeAsOldLldb(RangeList &Ranges) const;
  llvm::Error list(uint64_t Function);
  /// None if it has no ranges.
  llvm::Expected<std::optional<bool>> covers(Block &Which, uint64_t Address);
  llvm::Error describe(Block &Which);
  void keep(uint32_t Number, AddressRange Range);

  const UnitDies &Dies;
  Origins &Facts;
  uint64_t FirstCodeAddress;
  SearchRules Rules;
  RangeList Code;
  uint64_t Entry = 0;
  std::vector<Block> Blocks;
};

} // namespace fastindex::lines

#endif
