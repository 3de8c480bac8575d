#include "fastindex/support/Memory.h"
#include "common/Errors.h"
#include "llvm/ADT/STLExtras.h"

using namespace fastindex;
using namespace fastindex::test;

TEST(Arena, GivesZeroedAlignedMemoryThatDoesNotOverlap) {
  Arena Memory;
  for (size_t Size : {0, 1, 7, 9, 16 << 10, 100, 1 << 20, 3, 3 << 20}) {
    uint8_t *Block = Must(Memory.allocate(Size));
    ASSERT_NE(Block, nullptr);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(Block) % 8, 0U);
    EXPECT_EQ(size_t(llvm::count(Bytes(Block, Size), 0)), Size);
    std::memset(Block, 0xff, Size);
  }
}

TEST(Block, TooLargeIsAnError) {
  EXPECT_THAT(failureOf(allocateBlock(size_t(1) << 60)),
              testing::HasSubstr("cannot allocate 1.0 EiB"));
}
