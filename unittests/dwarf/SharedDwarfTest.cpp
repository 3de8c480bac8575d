// What dwz itself never writes. shell-tests/dwz has the real thing.

#include "fastindex/dwarf/SharedDwarf.h"
#include "common/DwarfBytes.h"
#include "common/Errors.h"
#include "fastindex/dwarf/UnitReader.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace fastindex;
using namespace fastindex::test;
using testing::HasSubstr;

namespace {

struct Pair {
  bool LittleEndian = true;
  uint16_t Version = 5;
  Form Reference = DW_FORM_GNU_ref_alt, String = DW_FORM_GNU_strp_alt,
       SharedString = DW_FORM_strp;

  ByteWriter writer() const { return {LittleEndian}; }

  /// Two units with one type each. Gives the offset of the second type.
  Sections shared(uint64_t &Type) const {
    ByteWriter Info = writer();
    for (uint64_t Name : {0, 7})
      Info.unit({}, writer().lebs({1, 2}).number(Name, 4).lebs({0}).Data);
    Type = Info.Data.size() - 6;
    Sections File{"shared", LittleEndian};
    setSection(File, SectionKind::Info, Info.Data);
    setSection(File, SectionKind::Abbrev,
               writer()
                   .lebs({1, DW_TAG_partial_unit, 1, 0, 0, 2, DW_TAG_base_type,
                          0, DW_AT_name, SharedString, 0, 0, 0})
                   .Data);
    for (SectionKind Kind : {SectionKind::Str, SectionKind::LineStr})
      setSection(File, Kind,
                 writer()
                     .text("unused")
                     .text(Kind == SectionKind::Str ? "long int" : "line int")
                     .Data);
    return File;
  }

  /// A variable of that type, whose name is the end of a shared string.
  Expected<JoinedDwarf> join(uint64_t Name = 12, uint64_t Beyond = 0) const {
    uint64_t Type = 0;
    SharedDwarf Shared = Must(SharedDwarf::create(shared(Type)));
    Encoding Params{Version};
    ByteWriter Dies = writer().lebs({1, DW_LANG_C_plus_plus, 2, 9});
    Dies.number(Type + Beyond, shapeOf(Reference, Params).Size)
        .number(Name, 4)
        .lebs({0});
    Sections File{"program", LittleEndian};
    setSection(File, SectionKind::Info, writer().unit(Params, Dies.Data).Data);
    setSection(File, SectionKind::Str, writer().text("own").Data);
    setSection(
        File, SectionKind::Abbrev,
        writer()
            .lebs({1, DW_TAG_compile_unit, 1, DW_AT_language, DW_FORM_data1, 0,
                   0, 2, DW_TAG_variable, 0, DW_AT_decl_line, DW_FORM_udata,
                   DW_AT_type, Reference, DW_AT_name, String, 0, 0, 0})
            .Data);
    EXPECT_TRUE(FormsInUse::of(File).Shared);
    return Shared.join(File);
  }

  /// The variable, as a reader of standard forms sees it.
  std::string declaration() const {
    JoinedDwarf Joined = Must(join());
    EXPECT_EQ(Joined.UnitsTaken, 1U);
    EXPECT_FALSE(FormsInUse::of(Joined.Data).Shared);
    EXPECT_FALSE(toStringRef(Joined.Data[SectionKind::Str]).contains("unused"));
    std::unique_ptr<UnitTable> File = Must(UnitTable::create(Joined.Data));
    std::string Text;
    for (DieAddress Next{File->units().data(), File->units()[0].FirstDie + 2};
         Next.In;) {
      DieAddress Die = std::exchange(Next, {});
      AbbrevTable Abbrevs;
      Must(Abbrevs.parse(Joined.Data, Die.In->AbbrevOffset, Die.In->Params));
      UnitReader Reader = Must(UnitReader::create(*File, *Die.In, Abbrevs));
      EXPECT_EQ(Reader.language(), DW_LANG_C_plus_plus);
      Must(Reader.readDie(
          Die.Offset, [&](Attribute Name, const FormValue &Value) {
            if (Name == DW_AT_name)
              Text.append(Must(Reader.string(Value, 0))).append(";");
            if (Name == DW_AT_type)
              Next = Must(Reader.reference(Value, 0));
          }));
    }
    return Text;
  }
};

TEST(SharedDwarf, EveryFormJoinsInBothByteOrders) {
  for (bool LittleEndian : {true, false}) {
    for (uint16_t Version : {2, 3, 4, 5})
      EXPECT_EQ((Pair{LittleEndian, Version}.declaration()), "int;long int;");
    for (Form Reference : {DW_FORM_ref_sup4, DW_FORM_ref_sup8})
      EXPECT_EQ(
          (Pair{LittleEndian, 5, Reference, DW_FORM_strp_sup, DW_FORM_line_strp}
               .declaration()),
          "int;line int;");
  }
}

/// The program's list imports the shared one at \p Import, which defines the
/// string at \p Text and imports itself.
JoinedDwarf joinMacros(bool LittleEndian, uint32_t Import, uint32_t Text) {
  auto List = [&] { return ByteWriter{LittleEndian}.number(5, 2).lebs({0}); };
  uint64_t Type = 0;
  Sections Shared = Pair{LittleEndian}.shared(Type), Own{"own", LittleEndian};
  ByteWriter Used = List().lebs({DW_MACRO_define_strp, 1}).number(Text, 4);
  Used.lebs({DW_MACRO_import}).number(4, 4).lebs({0});
  setSection(Shared, SectionKind::Macro,
             List().lebs({0}).bytes(Used.Data).Data);
  setSection(
      Own, SectionKind::Macro,
      List().lebs({DW_MACRO_import_sup}).number(Import, 4).lebs({0}).Data);
  return Must(Must(SharedDwarf::create(Shared)).join(Own));
}

TEST(SharedDwarf, TakesOnlyTheMacrosThatAreImported) {
  for (bool LittleEndian : {true, false}) {
    JoinedDwarf Joined = joinMacros(LittleEndian, 4, 7);
    ByteWriter Wanted{LittleEndian};
    Wanted.number(5, 2).lebs({0, DW_MACRO_import}).number(9, 4).lebs({0});
    Wanted.number(5, 2).lebs({0, DW_MACRO_define_strp, 1}).number(0, 4);
    Wanted.lebs({DW_MACRO_import}).number(9, 4).lebs({0});
    EXPECT_EQ(Joined.Data[SectionKind::Macro].vec(), Wanted.Data);
    EXPECT_EQ(toStringRef(Joined.Data[SectionKind::Str]).drop_back(),
              "long int");
  }
}

TEST(SharedDwarf, AListOfMacrosEndsAtItsDamage) {
  EXPECT_EQ(joinMacros(true, /*Import=*/99, 7).Data[SectionKind::Macro][3], 0);
  EXPECT_EQ(joinMacros(true, 4, /*Text=*/99).Data[SectionKind::Macro][12], 0);
}

TEST(SharedDwarf, DamageIsReportedWithItsPlace) {
  EXPECT_THAT(failureOf(Pair().join(/*Name=*/99)),
              HasSubstr("program: .debug_info+0xe: a string lies outside"));
  EXPECT_THAT(failureOf(Pair().join(12, /*Beyond=*/99)),
              HasSubstr("a reference points into no unit"));
  EXPECT_THAT(
      failureOf(Pair{.SharedString = DW_FORM_strx4}.join()),
      HasSubstr("shared: .debug_info+0x20: a value has a form that cannot"));
}

} // namespace
