#include "fastindex/dwarf/Ranges.h"
#include "common/DwarfBytes.h"
#include <gmock/gmock.h>

using namespace llvm::dwarf;
using namespace fastindex;
using namespace fastindex::test;

using Pairs = std::vector<std::pair<uint64_t, uint64_t>>;

/// None for a damaged list. The pool holds 0x500 and 0x600.
static std::optional<Pairs> read(const ByteWriter &List, uint16_t Version,
                                 dw::Form Form = DW_FORM_sec_offset,
                                 uint64_t Number = 0) {
  ByteWriter Pool;
  Pool.number(0x500, 8).number(0x600, 8);
  ListSection Lists{
      .Data = List.Data, .BaseAddress = 0x100, .Addresses = {Pool.Data}};
  Lists.Params.Version = Version;
  FormValue Value;
  Value.Form = Form;
  Value.Number = Number;
  llvm::SmallVector<AddressRange> Ranges;
  if (!readRanges(Lists, Value, Ranges))
    return std::nullopt;
  Pairs Result;
  for (AddressRange Each : Ranges)
    Result.emplace_back(Each.Low, Each.High);
  return Result;
}

TEST(Ranges, PairsFollowTheirBaseAndSkipDroppedCode) {
  ByteWriter List;
  for (uint64_t Word :
       {1UL, 2UL, ~0UL, 0x200UL, 3UL, 4UL, ~1UL, ~1UL, 0UL, 0UL})
    List.number(Word, 8);
  EXPECT_EQ(read(List, 4), (Pairs{{0x101, 0x102}, {0x203, 0x204}}));
  List.Data.pop_back();
  EXPECT_EQ(read(List, 4), std::nullopt);
}

TEST(Ranges, EveryKindOfEntry) {
  ByteWriter List;
  List.lebs({DW_RLE_offset_pair, 1, 2, DW_RLE_base_addressx, 1});
  List.lebs({DW_RLE_offset_pair, 1, 2, DW_RLE_startx_endx, 0, 1});
  List.lebs({DW_RLE_startx_length, 0, 8, DW_RLE_start_end});
  List.number(7, 8).number(9, 8).lebs({DW_RLE_start_length}).number(16, 8);
  List.lebs({4, DW_RLE_base_address}).number(UINT64_MAX, 8);
  List.lebs({DW_RLE_offset_pair, 1, 2, DW_RLE_end_of_list});
  EXPECT_EQ(read(List, 5), (Pairs{{0x101, 0x102},
                                  {0x601, 0x602},
                                  {0x500, 0x600},
                                  {0x500, 0x508},
                                  {7, 9},
                                  {16, 20}}));
}

TEST(Ranges, AnIndexGoesThroughTheTableOfOffsets) {
  ByteWriter List;
  List.number(8, 4).number(9, 4).lebs({0, DW_RLE_offset_pair, 1, 2, 0});
  EXPECT_EQ(read(List, 5, DW_FORM_rnglistx, 0), Pairs());
  EXPECT_EQ(read(List, 5, DW_FORM_rnglistx, 1), (Pairs{{0x101, 0x102}}));
  EXPECT_EQ(read(List, 5, DW_FORM_rnglistx, UINT64_MAX), std::nullopt);
}

TEST(Ranges, AnUnknownOrMissingEntryIsDamage) {
  EXPECT_EQ(read(ByteWriter().lebs({99, 0}), 5), std::nullopt);
  EXPECT_EQ(read(ByteWriter().lebs({DW_RLE_offset_pair, 1, 2}), 5),
            std::nullopt);
}
