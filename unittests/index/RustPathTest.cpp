#include "fastindex/index/RustPath.h"
#include <gmock/gmock.h>
#include <random>

using namespace fastindex;
using llvm::StringRef;

static bool means(StringRef Typed, StringRef Function) {
  return RustPath::parse(Function).isMeantBy(RustPath::parse(Typed));
}

TEST(RustPath, DemanglesOnlyRust) {
  EXPECT_EQ(demangleRust("_ZN49_$LT$$u5b$T$u5d$$u20$as$u20$shop..store..Area$"
                         "GT$4area17h865e7a8929d59990E"),
            "<[T] as shop::store::Area>::area");
  EXPECT_EQ(demangleRust("_RNvMNtCsbxQjNsTKZZh_4shop5storeNtB2_4Cart3new"),
            "<shop::store::Cart>::new");
  for (StringRef Other : {"_ZN5Depot3putEi", "_ZN5Depot5countE", "_Rain", "",
                          "_ZN99a17h865e7a8929d59990E"})
    EXPECT_EQ(demangleRust(Other), std::nullopt) << Other.str();
}

TEST(RustPath, NamesTypesThatHaveNoPath) {
  EXPECT_TRUE(means("slice::iter", "<[u8]>::iter"));
  EXPECT_TRUE(means("<[T]>::iter", "core::slice::<impl [T]>::iter"));
  EXPECT_TRUE(means("Cart::area", "<&mut a::Cart as a::Area>::area"));
  EXPECT_TRUE(means("Cart::area", "b::<impl a::Area for a::Cart>::area"));
  EXPECT_TRUE(
      means("Any::is", "<dyn core::any::Any + core::marker::Send>::is"));
  EXPECT_TRUE(means("Call::run", "<fn(u8) -> u8 as a::Call>::run"));
  EXPECT_FALSE(means("Cart::area", "<[a::Cart] as a::Area>::area"));
}

TEST(RustPath, KnowsWhatStdExports) {
  EXPECT_TRUE(means("std::mem::swap", "core::mem::swap"));
  EXPECT_TRUE(means("std::io::Error::new", "<std::io::error::Error>::new"));
  EXPECT_FALSE(means("std::fs::open", "<std::fs::File>::open"));
  EXPECT_FALSE(means("std::swap", "core::mem::swap"));
}

TEST(RustPath, ComparesWholeArguments) {
  StringRef Function = "a::weigh::<alloc::vec::Vec<u8, alloc::alloc::Global>>";
  EXPECT_TRUE(means("weigh<Vec<u8>>", Function));
  EXPECT_TRUE(means("weigh::<Vec<_>>", Function));
  EXPECT_FALSE(means("weigh<u8>", Function));
  EXPECT_FALSE(means("weigh<Vec<u16>>", Function));
}

TEST(RustPath, TakesAnyText) {
  const char *Pieces[] = {"<", ">", "::", "(",  ")",    "[",
                          "]", "&", ",",  "a",  " as ", "impl ",
                          ";", "+", "'",  "->", " for "};
  std::mt19937 Random(1);
  for (int Round = 0; Round < 20000; ++Round) {
    std::string Text;
    for (unsigned Count = Random() % 12; Count; --Count)
      Text += Pieces[Random() % std::size(Pieces)];
    RustPath Path = RustPath::parse(Text);
    EXPECT_TRUE(Path.isMeantBy(Path)) << Text;
    EXPECT_THAT(RustPath::parse("b::c").completions(Path),
                testing::Each(testing::EndsWith("c")));
  }
  EXPECT_FALSE(means("a", std::string(9999, '<') + std::string(9999, '>')));
}
