#include "fastindex/dwarf/UnitReader.h"
#include "common/DwarfBytes.h"
#include "common/Errors.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace fastindex;
using namespace fastindex::test;
using testing::HasSubstr;

namespace {

/// Each DIE as its depth and its name, or where its origin is in its unit.
Expected<std::string> outline(const Sections &Data) {
  std::unique_ptr<UnitTable> File;
  if (Error E = UnitTable::create(Data).moveInto(File))
    return E;
  std::string Text;
  for (const Unit &U : File->units()) {
    AbbrevTable Abbrevs;
    if (Error E = Abbrevs.parse(Data, U.AbbrevOffset, U.Params))
      return E;
    Expected<UnitReader> Reader = UnitReader::create(*File, U, Abbrevs);
    if (!Reader)
      return Reader.takeError();
    std::vector<std::pair<uint64_t, size_t>> Dies;
    if (Error E = Reader->walk([&](uint64_t Die, const Abbrev &, size_t Depth) {
          Dies.emplace_back(Die, Depth);
          return true;
        }))
      return E;
    for (auto [Die, Depth] : Dies) {
      FormValue Last;
      Must(Reader->readDie(Die, [&](Attribute, FormValue V) { Last = V; }));
      const char *Name = nullptr;
      DieAddress Origin;
      if (Error E = Reader->string(Last, Die).moveInto(Name))
        return E;
      if (Error E = Reader->reference(Last, Die).moveInto(Origin))
        return E;
      Text += std::to_string(Depth);
      if (Origin.In)
        Text += "@" + std::to_string(Origin.Offset - Origin.In->FirstDie);
      Text += std::string(Name ? Name : "") + " ";
    }
  }
  return Text;
}

/// Version, offset size, little-endian.
struct Units : testing::TestWithParam<std::tuple<int, int, bool>> {
  Encoding Params{uint16_t(get<0>(GetParam())), 8, uint8_t(get<1>(GetParam()))};
  bool Little = get<2>(GetParam());
  Sections File{"a.out", Little};

  Units() {
    ByteWriter Table, Dies{Little};
    Table.lebs({1, DW_TAG_compile_unit, 1, DW_AT_name, DW_FORM_string, 0, 0});
    Table.lebs({300, DW_TAG_namespace, 1, DW_AT_name, DW_FORM_strp, 0, 0});
    Table.lebs({2, DW_TAG_typedef, 0, DW_AT_type, DW_FORM_ref2, 0, 0, 0});
    size_t HeaderSize = ByteWriter().unit(Params, {}).Data.size();
    Dies.lebs({1}).text("u").lebs({300}).number(2, Params.OffsetSize);
    Dies.lebs({2}).number(HeaderSize + 3, 2).lebs({0, 0});
    setSection(File, SectionKind::Abbrev, Table.Data);
    setSection(File, SectionKind::Str, ByteWriter().text("x").text("ns").Data);
    setSection(File, SectionKind::Info,
               ByteWriter{Little}.unit(Params, Dies.Data).Data);
  }
};

TEST_P(Units, AreRead) { EXPECT_EQ(Must(outline(File)), "0u 1ns 2@3 "); }

TEST_P(Units, ASectionCutAtAnyLengthIsAnErrorWithAPlace) {
  for (SectionKind Kind :
       {SectionKind::Info, SectionKind::Abbrev, SectionKind::Str}) {
    // The last abbreviation table needs no terminator.
    size_t Needed = File[Kind].size() - (Kind == SectionKind::Abbrev);
    for (size_t Size = 1; Size < Needed; ++Size) {
      Sections Cut = File;
      setSection(Cut, Kind, File[Kind].take_front(Size));
      EXPECT_THAT(failureOf(outline(Cut)),
                  testing::MatchesRegex("a.out: .debug_[a-z]+\\+0x.*"))
          << sectionName(Kind, false) << " cut to " << Size;
    }
  }
}

TEST_P(Units, MayBeFollowedByPadding) {
  ByteWriter Info;
  setSection(File, SectionKind::Info,
             Info.bytes(File[SectionKind::Info]).number(0, 7).Data);
  EXPECT_EQ(Must(outline(File)), "0u 1ns 2@3 ");
}

TEST_P(Units, ADieCannotReadIntoTheNextUnit) {
  ByteWriter Info{Little};
  Info.unit(Params, {1, 'u'}).bytes(File[SectionKind::Info]);
  setSection(File, SectionKind::Info, Info.Data);
  EXPECT_THAT(failureOf(outline(File)), HasSubstr("runs past its unit"));
}

INSTANTIATE_TEST_SUITE_P(Encodings, Units,
                         testing::Combine(testing::Values(2, 3, 4, 5),
                                          testing::Values(4, 8),
                                          testing::Bool()));

TEST(SplitUnit, StringOffsetsHaveTheWidthOfTheirOwnHeader) {
  Sections File{"a.dwo", /*LittleEndian=*/true, /*IsSplit=*/true};
  setSection(File, SectionKind::Abbrev,
             {1, DW_TAG_compile_unit, 0, DW_AT_name, DW_FORM_strx1, 0, 0});
  setSection(File, SectionKind::Info, ByteWriter().unit({}, {1, 1}).Data);
  setSection(File, SectionKind::Str, ByteWriter().text("a").text("b").Data);
  ByteWriter Offsets;
  Offsets.number(0xffffffff, 4).number(20, 8).number(5, 4);
  setSection(File, SectionKind::StrOffsets,
             Offsets.number(0, 8).number(2, 8).Data);
  EXPECT_EQ(Must(outline(File)), "0b ");
}

TEST(Abbreviations, HaveLimits) {
  auto Parse = [](uint64_t Code, size_t Attributes) {
    ByteWriter Table;
    Table.lebs({Code, DW_TAG_variable, 0});
    while (Attributes--)
      Table.lebs({DW_AT_const_value, DW_FORM_data16});
    Sections File;
    setSection(File, SectionKind::Abbrev, Table.lebs({0, 0}).Data);
    return failureOf(AbbrevTable().parse(File, 0, {}));
  };
  EXPECT_EQ(Parse(65535, 1000), "");
  EXPECT_THAT(Parse(65536, 1), HasSubstr("limit of 65535"));
  EXPECT_THAT(Parse(1, 1001), HasSubstr("limit of 1000"));
}

} // namespace
