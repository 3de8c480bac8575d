// The package index, and compressed sections.

#include "common/DwarfBytes.h"
#include "common/Errors.h"
#include "fastindex/dwarf/Inflate.h"
#include "fastindex/dwarf/PackageIndex.h"
#include "llvm/BinaryFormat/ELF.h"
#include <libdeflate.h>
#include <zstd.h>

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;
using testing::HasSubstr;

/// Two slots, of which the second leads to \p Row.
static std::vector<uint8_t> packageIndex(unsigned Version, bool Little,
                                         uint32_t Row = 1) {
  ByteWriter Out{Little};
  Version == 5 ? Out.number(5, 2).number(0, 2) : Out.number(Version, 4);
  Out.number(2, 4).number(1, 4).number(2, 4).number(0, 8).number(77, 8);
  for (uint32_t Word : {0U, Row, /*columns*/ 1U, 5U, 10U, 20U, 30U, 40U})
    Out.number(Word, 4);
  return Out.Data;
}

static Expected<std::vector<PackageRow>> readIndex(Bytes Data, bool Little) {
  Sections File{"a.dwp", Little, /*IsSplit=*/true};
  setSection(File, SectionKind::CuIndex, Data);
  return readPackageIndex(File, SectionKind::CuIndex);
}

TEST(PackageIndex, BothVersionsAreReadAndFailIfCutShort) {
  for (bool Little : {false, true})
    for (unsigned Version : {2, 5}) {
      std::vector<uint8_t> Data = packageIndex(Version, Little);
      std::vector<PackageRow> Rows = Must(readIndex(Data, Little));
      ASSERT_EQ(Rows.size(), 1U);
      EXPECT_EQ(Rows[0].Signature, 77U);
      EXPECT_EQ(Rows[0].offset(SectionKind::Info), 10U);
      EXPECT_EQ(
          Rows[0].size(Version == 2 ? SectionKind::Loc : SectionKind::LocLists),
          40U);
      for (size_t Size = 1; Size < Data.size(); ++Size)
        EXPECT_THAT(failureOf(readIndex(Bytes(Data).take_front(Size), Little)),
                    HasSubstr("a.dwp: .debug_cu_index+0x"));
    }
}

TEST(PackageIndex, ASlotMustLeadToARow) {
  EXPECT_EQ(failureOf(readIndex(packageIndex(5, true, 2), true)),
            "a.dwp: .debug_cu_index+0x24: no such row");
}

static std::vector<uint8_t> pack(uint32_t Method, Bytes Plain) {
  std::vector<uint8_t> Out(Plain.size() + 100);
  libdeflate_compressor *State = libdeflate_alloc_compressor(6);
  Out.resize(
      Method == ELF::ELFCOMPRESS_ZSTD
          ? ZSTD_compress(Out.data(), Out.size(), Plain.data(), Plain.size(), 3)
          : libdeflate_zlib_compress(State, Plain.data(), Plain.size(),
                                     Out.data(), Out.size()));
  libdeflate_free_compressor(State);
  return Out;
}

TEST(CompressedSection, MayInflateUpToTheLimitAndNoFurther) {
  for (auto [Packed, Limit] : {std::pair<size_t, uint64_t>{100, 1 << 20},
                               {1000, 1100000},
                               {64 << 20, uint64_t(64) << 30}})
    for (uint64_t Size : {Limit, Limit + 1}) {
      ByteWriter Raw;
      Raw.number(ELF::ELFCOMPRESS_ZLIB, 8).number(Size, 8).Data.resize(Packed);
      EXPECT_EQ(
          failureOf(CompressedSection::parse(Raw.Data, true, true)).empty(),
          Size == Limit)
          << Size;
    }
}

TEST(CompressedSection, InflatesOnlyToItsStatedSize) {
  const std::vector<uint8_t> Plain(5000, 'x');
  for (uint32_t Method : {ELF::ELFCOMPRESS_ZLIB, ELF::ELFCOMPRESS_ZSTD})
    for (auto [Word, Little] : {std::pair{4, false}, {8, false}, {8, true}}) {
      std::vector<uint8_t> Packed = pack(Method, Plain);
      auto Inflate = [&](uint64_t Size, size_t Cut) -> Expected<OwnedBytes> {
        ByteWriter Raw{Little};
        Raw.number(Method, 4).number(0, Word - 4).number(Size, Word);
        Raw.number(1, Word).bytes(Packed);
        auto Section = CompressedSection::parse(Bytes(Raw.Data).drop_back(Cut),
                                                Word == 8, Little);
        return Section ? Section->inflate() : Section.takeError();
      };
      EXPECT_EQ(Must(Inflate(5000, 0)).Data.vec(), Plain);
      EXPECT_THAT(failureOf(Inflate(4999, 0)), HasSubstr("damaged"));
      EXPECT_THAT(failureOf(Inflate(5001, 0)), HasSubstr("damaged"));
      EXPECT_THAT(failureOf(Inflate(1 << 30, 0)), HasSubstr("limit"));
      for (size_t Cut = 1; Cut <= Packed.size() + 3 * Word; ++Cut)
        EXPECT_NE(failureOf(Inflate(5000, Cut)), "") << Cut;
    }
}
