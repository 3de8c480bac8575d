#include "cache/CacheFile.h"
#include "common/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace fastindex;
using namespace fastindex::test;
using namespace llvm;
using testing::HasSubstr;

namespace {

std::string releasedFile() {
  std::error_code Problem;
  sys::fs::directory_iterator Only(RELEASED_FOLDER, Problem);
  return Must(errorOrToExpected(MemoryBuffer::getFile(Only->path())))
      ->getBuffer()
      .str();
}

Expected<cachefile::Contents> decode(StringRef File) {
  return cachefile::decode(arrayRefFromStringRef(File),
                           std::make_unique<IndexStorage>());
}

/// Every row, as lookups would read them.
Expected<std::string> rowsOf(StringRef File) {
  Expected<cachefile::Contents> Decoded = decode(File);
  if (!Decoded)
    return Decoded.takeError();
  const Index &Names = *Decoded->Names;
  std::string Rows;
  for (Table Which : {Table::Basenames, Table::Fullnames, Table::Types})
    if (Error E =
            Names.forEachName(tableSet(Which), [&](const IndexedName &Name) {
              return Names.forEachRow(Name, Which, [&](const Row &Each) {
                Rows += Each.Ref.str() + " " + Name.Text.str() + "\n";
              });
            }))
      return E;
  return Rows;
}

TEST(CacheFile, ReadsTheReleasedVersion) {
  EXPECT_EQ(
      Must(rowsOf(releasedFile())),
      "INFO/00000020 released\nINFO/00000020 released\nINFO/00000033 Format\n");
}

TEST(CacheFile, RefusesEveryOtherLength) {
  std::string File = releasedFile();
  for (size_t Size = 0; Size < File.size(); ++Size)
    ASSERT_NE(failureOf(decode(File.substr(0, Size))), "") << Size;
  EXPECT_NE(failureOf(decode(File + '\0')), "");
}

TEST(CacheFile, NoticesAChangeAtEveryByte) {
  std::string File = releasedFile();
  for (size_t At = 0; At < File.size(); ++At) {
    char Bit = static_cast<char>(1 << At % 8);
    File[At] ^= Bit;
    ASSERT_NE(failureOf(rowsOf(File)), "") << At;
    File[At] ^= Bit;
  }
}

TEST(CacheFile, ChecksABlockOnlyWhenItIsRead) {
  std::string File = releasedFile();
  File[File.find("Format")] = 'f';
  std::shared_ptr<const Index> Names = Must(decode(File)).Names;
  EXPECT_EQ(Must(Names->find("released")).Text, "released");
  EXPECT_THAT(failureOf(Names->find("Format")), HasSubstr("is damaged"));
  EXPECT_THAT(failureOf(verifyWhole(*Names)), HasSubstr("is damaged"));
}

TEST(CacheFile, NamesAnotherVersion) {
  std::string File = releasedFile();
  ++File[offsetof(cachefile::Header, FormatVersion)];
  EXPECT_THAT(failureOf(decode(File)), HasSubstr("another format version"));
}

TEST(CacheFile, KeepsTheSkeletons) {
  std::string Released = releasedFile();
  cachefile::Contents About = Must(decode(Released));
  About.Refs = {
      {1, "a.dwo", "/build"}, {2, "b.dwo", ""}, {3, "", std::nullopt}};
  std::string File = cachefile::encodePrefix(About, *About.Names);
  for (Bytes Part : About.Names->parts())
    File += toStringRef(Part);
  std::vector<SplitRef> Refs = Must(decode(File)).Refs;
  ASSERT_EQ(Refs.size(), 3U);
  for (auto [Read, Written] : zip(Refs, About.Refs))
    EXPECT_EQ(std::tie(Read.DwoId, Read.Name, Read.CompDir),
              std::tie(Written.DwoId, Written.Name, Written.CompDir));
}

} // namespace
