#include "symbolize/Outline.h"
#include "fastindex/symbolize/DebugInfo.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

/// Whether the DIEs of an abbreviation belong in an outline.
static bool isOutlined(const AbbrevTable &Table, const Abbrev &Kind) {
  if (Kind.Tag == DW_TAG_imported_unit)
    return true;
  return is_contained({DW_TAG_subprogram, DW_TAG_inlined_subroutine,
                       DW_TAG_lexical_block, DW_TAG_try_block,
                       DW_TAG_catch_block, DW_TAG_with_stmt},
                      Kind.Tag) &&
         any_of(Table.specs(Kind), [](const AttributeSpec &Spec) {
           return Spec.Attribute == DW_AT_high_pc ||
                  Spec.Attribute == DW_AT_ranges;
         });
}

Outline Outline::scan(const DwarfUnit &Unit) {
  const UnitReader &Reader = Unit.reader();
  ArrayRef<Abbrev> Kinds = Reader.abbrevs().all();
  std::vector<uint8_t> Outlined;
  for (const Abbrev &Kind : Kinds)
    Outlined.push_back(isOutlined(Reader.abbrevs(), Kind));

  Outline Result;
  Result.Nodes.push_back({Reader.unit().FirstDie, NoParent});
  // The last DIE seen at each depth. Most never get a node.
  struct Level {
    uint64_t Offset;
    size_t Node;
  };
  std::vector<Level> Path(64);
  // For each node, whether it is in a function that the linker dropped. Calls
  // that are inlined there count from zero too, but need not start at it.
  std::vector<bool> InDropped = {false};
  auto NodeAt = [&](size_t Depth) {
    size_t Known = Depth;
    while (Known && !Path[Known].Node)
      --Known;
    for (; Known < Depth; ++Known) {
      Path[Known + 1].Node = Result.Nodes.size();
      Result.Nodes.push_back({Path[Known + 1].Offset, Path[Known].Node});
      InDropped.push_back(InDropped[Path[Known].Node]);
    }
    return Path[Depth].Node;
  };

  // Damaged DIEs that all name one long list would take quadratic time.
  const uint64_t MaxRanges = (1 << 20) + 4 * Reader.unit().size();
  uint64_t RangesRead = 0;
  SmallVector<AddressRange, 16> Ranges;
  auto Add = [&](size_t Depth) __attribute__((noinline)) {
    Die Entry(Unit, Path[Depth].Offset);
    if (Entry.tag() == DW_TAG_imported_unit) {
      if (Die Root = Entry.target(DW_AT_import))
        Result.Imports.push_back({&Root.unit(), NodeAt(Depth - 1)});
      return true;
    }
    size_t Owner = NodeAt(Depth);
    Ranges.clear();
    bool HasCode = Entry.isFunction() && Entry.ranges(Ranges);
    RangesRead += Ranges.size();
    erase_if(Ranges, [&](AddressRange Range) {
      return Unit.program().isDropped(Range.Low);
    });
    if (Entry.tag() == DW_TAG_subprogram)
      InDropped[Owner] = HasCode && Ranges.empty();
    if (HasCode && !InDropped[Owner])
      for (AddressRange Range : Ranges)
        Result.Code.push_back({Range, Owner});
    return RangesRead <= MaxRanges;
  };

  Unit.program().warn(
      Reader.walk([&](uint64_t Offset, const Abbrev &Kind, size_t Depth) {
        if (LLVM_UNLIKELY(Depth == Path.size()))
          Path.resize(2 * Depth);
        Path[Depth] = {Offset, 0};
        return !Outlined[&Kind - Kinds.data()] || Depth == 0 || Add(Depth);
      }));
  if (RangesRead > MaxRanges)
    Unit.program().warn(
        Reader.error(Reader.unit().Offset,
                     "more ranges than the limit of " + Twine(MaxRanges)));
  return Result;
}

} // namespace fastindex
