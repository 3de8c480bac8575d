#include "lines/FunctionBlocks.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex::lines {

static bool isBlock(Tag Which) {
  return Which == DW_TAG_lexical_block || Which == DW_TAG_inlined_subroutine;
}

/// LLDB looks for blocks inside these, though it makes none there.
static bool isOpenScope(Tag Which) {
  return is_contained({DW_TAG_class_type, DW_TAG_structure_type,
                       DW_TAG_namespace, DW_TAG_common_block},
                      Which);
}

static bool isCodeScope(Tag Which) {
  return is_contained(
      {DW_TAG_subprogram, DW_TAG_try_block, DW_TAG_catch_block, DW_TAG_module},
      Which);
}

static void sortRanges(RangeList &Ranges) {
  std::ranges::sort(Ranges, {}, [](const AddressRange &Each) {
    return std::pair(Each.Low, Each.High);
  });
}

static void joinRanges(RangeList &Ranges) {
  sortRanges(Ranges);
  RangeList Joined;
  for (const AddressRange &Each : Ranges)
    if (!Joined.empty() && Each.Low <= Joined.back().High)
      Joined.back().High = std::max(Joined.back().High, Each.High);
    else
      Joined.push_back(Each);
  Ranges = std::move(Joined);
}

/// LLDB's `RangeVector` tries only two, and its ranges are not always sorted.
static const AddressRange *findAround(ArrayRef<AddressRange> Ranges,
                                      AddressRange Inner) {
  auto Holds = [&](const AddressRange &Each) {
    return Each.contains(Inner.Low) && Inner.High <= Each.High;
  };
  const AddressRange *Next = partition_point(
      Ranges, [&](const AddressRange &Each) { return Each.Low < Inner.Low; });
  if (Next != Ranges.end() && Holds(*Next))
    return Next;
  return Next != Ranges.begin() && Holds(Next[-1]) ? Next - 1 : nullptr;
}

void FunctionBlocks::arrangeAsOldLldb(RangeList &Ranges) const {
  bool IsNew = Dies.reader().unit().Params.Version >= 5;
  if (!IsNew)
    erase_if(Ranges, [](auto &Each) { return Each.Low >= Each.High; });
  if (!IsNew || Rules.SortsNewLists)
    sortRanges(Ranges);
}

Error FunctionBlocks::list(uint64_t Function) {
  // The block at each depth, down to the DIE that is visited.
  SmallVector<uint32_t, 32> Open;
  auto CloseFrom = [&](size_t Depth) {
    while (Open.size() > Depth)
      Blocks[Open.pop_back_val()].End = Blocks.size();
  };
  Error Damage = Dies.reader().walk(
      Function, [&](uint64_t Offset, const Abbrev &Kind, size_t Depth) {
        CloseFrom(Depth);
        if (Depth == Open.size() &&
            (isBlock(Kind.Tag) || !Depth ||
             (Kind.HasChildren &&
              (isOpenScope(Kind.Tag) || isCodeScope(Kind.Tag))))) {
          Blocks.push_back({Offset, Kind.Tag, Depth ? Open.back() : 0});
          Open.push_back(Blocks.size() - 1);
        }
        return true;
      });
  CloseFrom(0);
  if (!Damage && Blocks.empty())
    return Dies.reader().badDie(Function);
  return Damage;
}

Expected<std::unique_ptr<FunctionBlocks>>
FunctionBlocks::read(const UnitDies &Dies, Origins &Facts, uint64_t Die,
                     uint64_t FirstCodeAddress, const SearchRules &Rules) {
  Expected<std::optional<RangeList>> Ranges = Dies.ranges(Die);
  if (!Ranges)
    return Ranges.takeError();
  std::unique_ptr<FunctionBlocks> New(
      new FunctionBlocks(Dies, Facts, FirstCodeAddress, Rules));
  RangeList &Code = New->Code = Ranges->value_or(RangeList());
  if (Rules.KeepsRangeOrder)
    erase_if(Code, [&](auto &Each) { return Each.Low < FirstCodeAddress; });
  else
    New->arrangeAsOldLldb(Code);
  if (Code.empty() || Code.front().Low < FirstCodeAddress ||
      (!Rules.KeepsRangeOrder && Code.front().Low >= Code.back().High))
    return nullptr;
  New->Entry = Code.front().Low;
  if (Error E = New->list(Die))
    return E;
  return New;
}

Expected<std::optional<bool>> FunctionBlocks::covers(Block &Which,
                                                     uint64_t Address) {
  if (!Which.Covered) {
    if (Error E = Dies.ranges(Which.Die).moveInto(Which.Covered))
      return E;
    if (*Which.Covered && !Rules.KeepsRangeOrder)
      arrangeAsOldLldb(**Which.Covered);
  }
  if (!*Which.Covered)
    return std::nullopt;
  const RangeList &Ranges = **Which.Covered;
  if (!Rules.KeepsRangeOrder)
    return findAround(Ranges, {Address, Address + 1}) != nullptr;
  return any_of(Ranges, [&](auto &Each) { return Each.contains(Address); });
}

Error FunctionBlocks::describe(Block &Which) {
  return Which.Facts ? Error::success()
                     : Facts.describe(Which.Die).moveInto(Which.Facts);
}

Expected<const FunctionBlocks::Block *>
FunctionBlocks::blockAt(uint64_t Address) {
  uint32_t Found = 0;
  for (uint32_t Number = 0; Number < Blocks[Found].End;) {
    Block &Each = Blocks[Number];
    std::optional<bool> Covers = true;
    if (!isOpenScope(Each.Tag))
      if (Error E = covers(Each, Address).moveInto(Covers))
        return E;
    if (Covers == true && isBlock(Each.Tag))
      Found = Number;
    Number = Covers.value_or(isBlock(Each.Tag) && Rules.EntersBareBlocks)
                 ? Number + 1
                 : Each.End;
  }
  // LLDB makes the blocks inside one only if that has ranges.
  for (uint32_t Number = Found; Number; Number = Blocks[Number].Parent) {
    Block &Each = Blocks[Number];
    if (!isBlock(Each.Tag))
      return nullptr;
    if (Error E = describe(Each))
      return E;
    if (Number != Found && Each.Facts->Ranges.empty())
      return nullptr;
  }
  return &Blocks[Found];
}

const BlockFacts *FunctionBlocks::inlinedAround(const Block &Inner) const {
  for (const Block *Each = &Inner; Each != Blocks.data();
       Each = &Blocks[Each->Parent])
    if (Each->Facts->isInlined())
      return &*Each->Facts;
  return nullptr;
}

Expected<bool> FunctionBlocks::hasCallOn(uint32_t Line) {
  for (Block &Each : Blocks) {
    if (!isBlock(Each.Tag))
      continue;
    std::optional<uint32_t> Own;
    bool HasOrigin = false;
    auto Note = [&](Attribute Name, const FormValue &Value) {
      if (Name == DW_AT_call_line)
        Own = Value.Number;
      HasOrigin |= isOrigin(Name);
    };
    if (Error E = Dies.reader().readDie(Each.Die, Note).takeError())
      return E;
    if (!Own && HasOrigin) {
      if (Error E = describe(Each))
        return E;
      Own = Each.Facts->CallLine;
    }
    if (Own == Line)
      return true;
  }
  return false;
}

/// LLDB adds a range to each block around it that lacks it, at the end.
void FunctionBlocks::keep(uint32_t Number, AddressRange Range) {
  Blocks[Number].Kept->push_back(Range);
  while (Number) {
    Number = Blocks[Number].Parent;
    if (findAround(*Blocks[Number].Kept, Range))
      return;
    Blocks[Number].Kept->push_back(Range);
  }
}

Error FunctionBlocks::readAll() {
  if (Blocks.front().Kept)
    return Error::success();
  joinRanges(Blocks.front().Kept.emplace(Code));
  uint64_t Lowest = Rules.KeepsRangesBeforeEntry ? FirstCodeAddress : Entry;
  for (uint32_t Number = 1; Number < Blocks.size();) {
    Block &Each = Blocks[Number];
    if (isBlock(Each.Tag))
      if (Error E = describe(Each))
        return E;
    if (!isBlock(Each.Tag) || Each.Facts->Ranges.empty()) {
      Number = Each.End;
      continue;
    }
    Each.Kept.emplace();
    for (const AddressRange &Range : Each.Facts->Ranges)
      if (Range.Low <= Range.High && Range.Low >= Lowest)
        keep(Number, Range);
    joinRanges(*Each.Kept);
    ++Number;
  }
  return Error::success();
}

Expected<AddressRange> FunctionBlocks::prologueRoom() {
  if (!Rules.KeepsRangeOrder)
    return AddressRange{Entry, Code.back().High};
  if (!Rules.PrologueStaysInRange)
    return AddressRange{std::ranges::min(Code, {}, &AddressRange::Low).Low,
                        std::ranges::max(Code, {}, &AddressRange::High).High};
  if (Error E = readAll())
    return E;
  const AddressRange *First =
      findAround(*Blocks.front().Kept, {Entry, Entry + 1});
  return AddressRange{Entry, First ? First->High : UINT64_MAX};
}

} // namespace fastindex::lines
