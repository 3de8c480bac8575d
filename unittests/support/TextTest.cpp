#include "fastindex/support/Text.h"
#include <gtest/gtest.h>

using namespace fastindex;

TEST(Text, ControlCharactersAreSpelledOut) {
  EXPECT_EQ(printable("a\n\x1b[2J\x7f"), "a\\x0a\\x1b[2J\\x7f");
  EXPECT_EQ(printable("\xc2\x9b"), "\\xc2\\x9b");
  EXPECT_EQ(printable("größe<µ>"), "größe<µ>");
}

TEST(Text, JsonGetsValidUtf8) {
  EXPECT_EQ(jsonText("größe"), "größe");
  EXPECT_EQ(jsonText("a\xffz"), "a\uFFFDz");
}

TEST(Text, Sizes) {
  EXPECT_EQ(formatSize(1023), "1023 B");
  EXPECT_EQ(formatSize(1024), "1.0 KiB");
  EXPECT_EQ(formatSize(3ULL << 29), "1.5 GiB");
  EXPECT_EQ(formatSize(UINT64_MAX), "16.0 EiB");
}
