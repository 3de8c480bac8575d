#include "common/DwarfBytes.h"
#include "common/Errors.h"
#include "fastindex/dwarf/Abbrev.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace fastindex;
using namespace fastindex::test;

namespace {

constexpr uint64_t Pattern = 0x8877665544332211;

struct Sample {
  Form Kind;
  std::vector<uint8_t> Encoded;
  uint64_t Number = 0;
  size_t BlockSize = 0;
};

/// Version, address size, offset size, little-endian.
struct Forms : testing::TestWithParam<std::tuple<int, int, int, bool>> {
  Encoding Params{uint16_t(get<0>(GetParam())), uint8_t(get<1>(GetParam())),
                  uint8_t(get<2>(GetParam()))};
  bool Little = get<3>(GetParam());

  /// One for each form that LLVM knows, with LLVM's sizes for the fixed ones.
  Sample sampleOf(Form Kind) const {
    ByteWriter Out{Little};
    auto Block = [&](size_t Size) {
      return Sample{Kind, Out.bytes(std::vector<uint8_t>(Size)).Data, 0, Size};
    };
    switch (Kind) {
    case DW_FORM_flag_present:
      return {Kind, {}, 1};
    case DW_FORM_implicit_const:
      return {Kind, {}, 9};
    case DW_FORM_sdata:
      return {Kind, {0x80, 0x7f}, uint64_t(-128)};
    case DW_FORM_string:
      return {Kind, Out.text("abc").Data, 0, 3};
    case DW_FORM_indirect:
      return {Kind, Out.lebs({Kind, DW_FORM_data2}).number(258, 2).Data, 258};
    case DW_FORM_block1:
    case DW_FORM_block2:
    case DW_FORM_block4:
      Out.number(130, Kind == DW_FORM_block1   ? 1
                      : Kind == DW_FORM_block2 ? 2
                                               : 4);
      return Block(130);
    case DW_FORM_block:
    case DW_FORM_exprloc:
      Out.lebs({130});
      return Block(130);
    case DW_FORM_data16:
      return Block(16);
    default:
      break;
    }
    if (std::optional<uint8_t> Size = getFixedFormByteSize(
            Kind, {Params.Version, Params.AddressSize,
                   Params.OffsetSize == 8 ? DWARF64 : DWARF32}))
      return {Kind, Out.number(Pattern, *Size).Data,
              Pattern & maskTrailingOnes<uint64_t>(8 * *Size)};
    return {Kind, Out.lebs({Pattern}).Data, Pattern};
  }

  std::vector<Sample> samples() const {
    std::vector<Sample> All;
    // Above these is one extension of LLVM's, which LLDB does not read.
    for (unsigned Code = 1; Code <= DW_FORM_GNU_strp_alt; ++Code)
      if (!FormEncodingString(Code).empty())
        All.push_back(sampleOf(Form(Code)));
    return All;
  }
};

TEST_P(Forms, EachIsReadWholeAndFailsIfCutShort) {
  for (const Sample &Each : samples()) {
    SCOPED_TRACE(FormEncodingString(Each.Kind).str());
    Cursor In(Each.Encoded, 0, Little);
    FormValue Value = readForm(In, Each.Kind, Params, 9);
    EXPECT_EQ(In.offset(), Each.Encoded.size());
    EXPECT_EQ(Value.Number, Each.Number);
    EXPECT_EQ(Value.Block.size(), Each.BlockSize);
    for (size_t Size = 0; Size < Each.Encoded.size(); ++Size) {
      std::vector<uint8_t> Cut = Bytes(Each.Encoded).take_front(Size);
      Cursor Short(Cut, 0, Little);
      readForm(Short, Each.Kind, Params);
      EXPECT_TRUE(Short.failed()) << Size;
    }
  }
}

TEST_P(Forms, AnAbbreviationSkipsEveryPair) {
  std::vector<Sample> All = samples();
  ByteWriter Table;
  uint64_t Code = 0;
  for (const Sample &First : All)
    for (const Sample &Second : All) {
      Table.lebs({++Code, DW_TAG_variable, DW_CHILDREN_no});
      for (Form Kind : {First.Kind, Second.Kind})
        if (Table.lebs({DW_AT_type, Kind}); Kind == DW_FORM_implicit_const)
          Table.lebs({9});
      Table.lebs({0, 0});
    }
  Sections File;
  setSection(File, SectionKind::Abbrev, Table.Data);
  AbbrevTable Abbrevs;
  Must(Abbrevs.parse(File, 0, Params));

  Code = 0;
  for (const Sample &First : All)
    for (const Sample &Second : All) {
      ByteWriter Die;
      Cursor In(Die.bytes(First.Encoded).bytes(Second.Encoded).Data, 0, Little);
      Abbrevs.skipAttributes(In, *Abbrevs.find(++Code));
      ASSERT_EQ(In.offset(), Die.Data.size())
          << First.Kind << " then " << Second.Kind;
    }
}

INSTANTIATE_TEST_SUITE_P(Encodings, Forms,
                         testing::Combine(testing::Values(2, 5),
                                          testing::Values(4, 8),
                                          testing::Values(4, 8),
                                          testing::Bool()));

TEST(Cursor, AFailureLastsAndNoSizeWraps) {
  const uint8_t Data[] = {1, 2, 3};
  Cursor In(Data, 1, /*LittleEndian=*/true);
  In.skip(UINT64_MAX);
  EXPECT_TRUE(In.failed());
  EXPECT_EQ(In.u8(), 0);
  EXPECT_EQ(In.cstring(), "");
  EXPECT_TRUE(In.failed());
}

TEST(Cursor, AnUnknownFormFails) {
  const uint8_t Data[] = {0x7f, 0, 0};
  Cursor In(Data, 0, /*LittleEndian=*/true);
  readForm(In, DW_FORM_indirect, {});
  EXPECT_TRUE(In.failed());
}

} // namespace
