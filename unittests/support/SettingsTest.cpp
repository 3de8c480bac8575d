#include "fastindex/support/Settings.h"
#include "common/Errors.h"
#include <filesystem>

using namespace fastindex;
using namespace fastindex::test;
using namespace testing;

static Settings with(const char *Key, const char *Value) {
  Settings Chosen;
  EXPECT_EQ(failureOf(Chosen.set(Key, Value)), "");
  return Chosen;
}

TEST(Settings, SwitchesAsPeopleTypeThem) {
  for (const char *On : {"on", "ON", "true", "True", "1", "yes", " on\n"})
    EXPECT_TRUE(with("strict", On).Strict) << On;
  for (const char *Off : {"off", "OFF", "false", "0", "no", "\toff\r"})
    EXPECT_FALSE(with("cache", Off).Cache) << Off;
}

TEST(Settings, SizesAsPeopleTypeThem) {
  for (const char *Size : {"2G", "2g", "2GB", "2 GiB", "2.0G", "2048M",
                           "2147483648", "2147483648 B", " 2gb "})
    EXPECT_EQ(with("cache-max-size", Size).CacheMaxSize, 2ULL << 30) << Size;
  EXPECT_EQ(with("cache-min-size", ".5k").CacheMinSize, 512U);
  EXPECT_EQ(with("cache-min-size", "0").CacheMinSize, 0U);
}

TEST(Settings, KeysInAnySpelling) {
  for (const char *Key : {"cache-min-size", "cache_min_size", "Cache-Min-Size",
                          "FASTINDEX_CACHE_MIN_SIZE"})
    EXPECT_EQ(with(Key, "7").CacheMinSize, 7U) << Key;
  EXPECT_THAT(failureOf(Settings().set("thread", "2")),
              AllOf(HasSubstr("'thread'"), HasSubstr("threads")));
}

TEST(Settings, Threads) {
  EXPECT_EQ(with("threads", "08").Threads, 8U);
  EXPECT_EQ(with("threads", "AUTO").Threads, 0U);
}

TEST(Settings, FoldersBecomeAbsolute) {
  setenv("HOME", "/home/me", 1);
  EXPECT_THAT(with("cache-dir", "~/x::/a b/./c:d").CacheDirs,
              ElementsAre("/home/me/x", "/a b/c",
                          (std::filesystem::current_path() / "d").string()));
}

TEST(Settings, ABadValueIsNamedAndChangesNothing) {
  const std::pair<std::string, std::string> Cases[] = {
      {"cache", "maybe"},        {"cache", ""},
      {"threads", "-1"},         {"threads", "1025"},
      {"threads", "2x"},         {"cache-max-size", "-1G"},
      {"cache-max-size", "1e9"}, {"cache-max-size", "99999999T"},
      {"cache-max-size", "G"},   {"cache-dir", ":"}};
  for (const auto &[Key, Value] : Cases) {
    Settings Chosen;
    EXPECT_THAT(failureOf(Chosen.set(Key, Value)),
                HasSubstr("'" + Value + "' for " + Key));
    EXPECT_EQ(Chosen.describe(), Settings().describe());
  }
}

TEST(Settings, OneBadVariableLeavesTheOthers) {
  setenv("HOME", "/home/me", 1);
  setenv("XDG_CACHE_HOME", "relative", 1);
  setenv("FASTINDEX_CACHE_DIR", "", 1);
  setenv("FASTINDEX_CACHE", "perhaps", 1);
  setenv("FASTINDEX_THREADS", "3", 1);
  Settings Chosen;
  EXPECT_THAT(failureOf(Chosen.readEnvironment()),
              HasSubstr("'perhaps' for FASTINDEX_CACHE"));
  EXPECT_TRUE(Chosen.Cache);
  EXPECT_EQ(Chosen.Threads, 3U);
  EXPECT_THAT(Chosen.CacheDirs, ElementsAre("/home/me/.cache/fastindex"));
}
