#include "common/Errors.h"
#include "common/Scratch.h"
#include "fastindex/cache/CacheFolder.h"
#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>

using namespace fastindex;
using namespace fastindex::test;
using namespace std::chrono_literals;
using std::filesystem::exists;

namespace {

struct Pruning : testing::Test {
  /// A file of 100 bytes.
  std::string add(char Key, const std::string &Suffix, std::chrono::hours Age) {
    std::string Path = Folder.write(
        "fastindex-v1-" + std::string(32, Key) + Suffix, std::string(100, 'x'));
    std::filesystem::last_write_time(
        Path, std::filesystem::file_time_type::clock::now() - Age);
    return Path;
  }
  CacheUsage prune(uint64_t MaxSize) {
    return Must(pruneCache(Folder.path(""), MaxSize));
  }

  Scratch Folder;
  const std::string Tail = "-" + std::string(32, '0');
};

TEST_F(Pruning, TheLeastRecentlyUsedGoFirstWithTheirStamps) {
  std::string New = add('a', ".idx", 1h), Old = add('b', ".idx", 3h),
              Middle = add('c', ".idx", 2h);
  std::string NewStamp = add('a', Tail + ".stamp", 9h),
              OldStamp = add('b', Tail + ".stamp", 0h);
  EXPECT_EQ(prune(300).Indexes, 0U);
  EXPECT_EQ(prune(299).Indexes, 1U);
  EXPECT_TRUE(exists(New) && exists(Middle) && exists(NewStamp));
  EXPECT_FALSE(exists(Old) || exists(OldStamp));
}

TEST_F(Pruning, ATimeInTheFutureCountsAsTheOldest) {
  std::string Old = add('a', ".idx", 9h), Future = add('b', ".idx", -9h);
  prune(100);
  EXPECT_TRUE(exists(Old));
  EXPECT_FALSE(exists(Future));
}

TEST_F(Pruning, ASupersededBuildGoesFirstUnlessItWasUsedSince) {
  std::string Other = add('a', ".idx", 9h), Used = add('b', ".idx", 1h),
              Superseded = add('c', ".idx", 4h), Last = add('d', ".idx", 3h);
  add('b', Tail + ".origin", 5h);
  std::string Origin = add('c', Tail + ".origin", 4h);
  add('d', Tail + ".origin", 3h);
  EXPECT_EQ(prune(300).Indexes, 1U);
  EXPECT_FALSE(exists(Superseded) || exists(Origin));
  prune(200);
  EXPECT_FALSE(exists(Other));
  EXPECT_TRUE(exists(Used) && exists(Last));
}

TEST_F(Pruning, ClearingLeavesWhatIsNotOurs) {
  add('a', ".idx", 1h);
  std::string Foreign = add('a', ".idx.bak", 1h);
  EXPECT_EQ(prune(0).Size, 100U);
  EXPECT_TRUE(exists(Foreign));
  EXPECT_EQ(Must(measureCache(Folder.path(""))).Size, 0U);
}

TEST_F(Pruning, AHalfWrittenFileStaysWhileItsWriterLives) {
  std::string Temp = add('a', Tail + ".tmp", 5h);
  int Writer = open(Temp.c_str(), O_WRONLY);
  ASSERT_EQ(flock(Writer, LOCK_EX), 0);
  prune(0);
  EXPECT_TRUE(exists(Temp));
  close(Writer);
  prune(1000);
  EXPECT_FALSE(exists(Temp));
}

} // namespace
