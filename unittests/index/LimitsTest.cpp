// The limits of docs/formats.md, each at its value and one above.

#include "fastindex/dwarf/UnitReader.h"
#include "index/Program.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace fastindex;
using namespace fastindex::test;
using testing::HasSubstr;

namespace {

Sections fileOf(const ByteWriter &Abbrevs, const ByteWriter &Info) {
  Sections File{"program"};
  setSection(File, SectionKind::Abbrev, Abbrevs.Data);
  setSection(File, SectionKind::Info, Info.Data);
  return File;
}

std::string scanFailure(Sections File) {
  Progress Meter;
  IndexBuilder Builder({}, Meter);
  if (Error E = Builder.scanMainFile(std::move(File)))
    return failureOf(std::move(E));
  return failureOf(Builder.finish().takeError());
}

std::string walkFailure(Sections Data) {
  AbbrevTable Abbrevs;
  Must(Abbrevs.parse(Data, 0, {}));
  std::unique_ptr<UnitTable> File = Must(UnitTable::create(std::move(Data)));
  auto Reader = UnitReader::create(*File, File->units()[0], Abbrevs);
  return failureOf(Reader ? Reader->walk([](auto &&...) { return true; })
                          : Reader.takeError());
}

TEST(Limits, Nesting) {
  auto Nested = [](size_t Depth) {
    ByteWriter Dies;
    Dies.Data.assign(Depth, 1);
    Dies.lebs({2}).Data.resize(2 * Depth + 1);
    return fileOf(ByteWriter().lebs({1, DW_TAG_namespace, 1, 0, 0, 2,
                                     DW_TAG_base_type, 0, 0, 0}),
                  ByteWriter().unit({}, Dies.Data));
  };
  for (auto *Failure : {scanFailure, walkFailure}) {
    EXPECT_EQ(Failure(Nested(100000)), "");
    EXPECT_EQ(Failure(Nested(100001)), "program: .debug_info+0x186ac: DIEs "
                                       "nest deeper than the limit of 100000");
  }
}

TEST(Limits, AbbreviationCode) {
  auto WithCode = [](uint64_t Code) {
    return fileOf(ByteWriter().lebs({Code, DW_TAG_compile_unit, 0, 0, 0}),
                  ByteWriter().unit({}, ByteWriter().lebs({Code}).Data));
  };
  EXPECT_EQ(scanFailure(WithCode(65535)), "");
  EXPECT_THAT(scanFailure(WithCode(65536)), HasSubstr("limit of 65535"));
}

TEST(Limits, AllAbbreviationTables) {
  // Each table has 8 bytes, and counts for its code and one more.
  auto Tables = [](uint64_t Beyond) {
    constexpr uint64_t Count = 17, Size = 8;
    ByteWriter Abbrevs, Info;
    for (uint64_t I = 0, Left = (1 << 20) + 2 * Count * Size + Beyond;
         I < Count; ++I) {
      uint64_t Code = Left / (Count - I) - 1;
      Left -= Code + 1;
      Info.number(10, 4).number(4, 2).number(I * Size, 4).lebs({8, Code});
      Abbrevs.lebs({Code, DW_TAG_compile_unit, 0, 0, 0, 0});
    }
    return fileOf(Abbrevs, Info);
  };
  EXPECT_EQ(scanFailure(Tables(0)), "");
  EXPECT_THAT(scanFailure(Tables(1)), HasSubstr("tables are far larger"));
}

TEST(Limits, Names) {
  auto Names = [](uint64_t Beyond) {
    constexpr uint64_t Count = 21, Longest = 1 << 20;
    ByteWriter Abbrevs, Dies;
    Abbrevs.lebs({1, DW_TAG_compile_unit, 1, 0, 0, 2, DW_TAG_base_type, 0,
                  DW_AT_name, DW_FORM_strp, 0, 0});
    uint64_t Dwarf = Abbrevs.Data.size() + (14 + 5 * Count) + (Longest + 1);
    uint64_t Left = 4 * Dwarf + (16 << 20) + Beyond;
    Dies.lebs({1});
    for (uint64_t I = 0; I < Count; ++I) {
      uint64_t Size = std::min(Longest - I, Left);
      Left -= Size;
      Dies.lebs({2}).number(Longest - Size, 4);
    }
    Sections File = fileOf(Abbrevs, ByteWriter().unit({}, Dies.lebs({0}).Data));
    setSection(File, SectionKind::Str,
               ByteWriter().text(std::string(Longest, 'x')).Data);
    return File;
  };
  EXPECT_EQ(scanFailure(Names(0)), "");
  EXPECT_THAT(scanFailure(Names(1)), HasSubstr("names are far larger"));
}

TEST(Limits, PathOfADwo) {
  for (Attribute Which : {DW_AT_GNU_dwo_name, DW_AT_comp_dir}) {
    auto Skeleton = [&](size_t Size) {
      return fileOf(
          ByteWriter().lebs({1, DW_TAG_compile_unit, 0, DW_AT_GNU_dwo_id,
                             DW_FORM_udata, Which, DW_FORM_string, 0, 0}),
          ByteWriter().unit(
              {}, ByteWriter().lebs({1, 7}).text(std::string(Size, 'x')).Data));
    };
    EXPECT_EQ(scanFailure(Skeleton(4095)), "");
    EXPECT_THAT(scanFailure(Skeleton(4096)), HasSubstr("path is too long"));
  }
}

TEST(Limits, SizeOfAUnit) {
  auto Failure = [](uint64_t Size) {
    Sections File =
        fileOf(ByteWriter().lebs({1, DW_TAG_compile_unit, 0, 0, 0}), {});
    // Only the root is ever written, so this takes no memory.
    std::unique_ptr<uint8_t, decltype(&std::free)> Unit(
        static_cast<uint8_t *>(std::calloc(Size, 1)), std::free);
    copy(ByteWriter().number(Size - 4, 4).number(4, 6).lebs({8, 1}).Data,
         Unit.get());
    File[SectionKind::Info] = {Unit.get(), Size};
    return walkFailure(std::move(File));
  };
  EXPECT_EQ(Failure(1ULL << 31), "");
  EXPECT_THAT(Failure((1ULL << 31) + 1), HasSubstr("limit of 2 GiB"));
}

} // namespace
