#include "fastindex/index/MangledWords.h"
#include "common/Scratch.h"
#include "index/NameMaker.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;

namespace {

using Demangled = std::map<std::string, std::string>;

Demangled askOwnDemangler(ArrayRef<std::string> Names) {
  Demangled Texts;
  for (const std::string &Name : Names)
    if (std::string Text = demangle(Name); Text != Name)
      Texts[Name] = Text;
  return Texts;
}

Demangled askLldb(StringRef Lldb, ArrayRef<std::string> Names) {
  Scratch Folder;
  std::string Output = Folder.write("output", "");
  std::string Commands = Folder.write(
      "commands", "language cplusplus demangle " + join(Names, " ") + "\n");
  EXPECT_EQ(sys::ExecuteAndWait(Lldb,
                                {Lldb, "--no-lldbinit", "-b", "-s", Commands},
                                std::nullopt, {"", Output, ""}),
            0);
  Demangled Texts;
  auto Printed = MemoryBuffer::getFile(Output);
  for (StringRef Line : split((*Printed)->getBuffer(), '\n'))
    if (auto [Name, Text] = Line.split(" ---> "); !Text.empty())
      Texts[Name.str()] = Text;
  return Texts;
}

TEST(MangledWords, NeverRuleOutTextThatTheDemanglerPrints) {
  NameMaker Maker;
  std::vector<std::string> Names(8000);
  for (std::string &Name : Names)
    Name = Maker.make();
  // `filters/words.test` runs this for the LLDB that is tested.
  const char *Lldb = std::getenv("TEST_LLDB");
  Demangled Texts = Lldb ? askLldb(Lldb, Names) : askOwnDemangler(Names);

  std::mt19937 Random(1);
  size_t Telling = 0;
  for (const auto &[Name, Text] : Texts) {
    auto Check = [&](size_t Begin, size_t Size) {
      MangledWords Words(Text.substr(Begin, Size), Begin == 0);
      Telling += !Words.mayBeIn("_Z");
      EXPECT_TRUE(Words.mayBeIn(Name.c_str()))
          << Text.substr(Begin, Size) << " of " << Text << ", " << Name;
    };
    // All the words at once, and then a part from each character on.
    Check(0, Text.size());
    for (size_t Begin = 0; Begin < Text.size(); ++Begin)
      Check(Begin, 1 + Random() % 12);
    ASSERT_FALSE(HasFailure());
  }
  EXPECT_GT(Texts.size(), 3000U);
  EXPECT_GT(Telling, 20000U);
}

bool mayBeIn(StringRef Text, const char *Mangled, bool AtStart = false) {
  return MangledWords(Text, AtStart).mayBeIn(Mangled);
}

TEST(MangledWords, RuleOutOrdinaryNamesThatLackAWord) {
  for (StringRef Text : {"login", "total", "start", "Vec4", "vector::", "add::",
                         "thread<", "constructor", "Format::get"})
    EXPECT_FALSE(mayBeIn(Text, "_ZN6Format4Vec36settleILi5EEEvRA5_Kc"))
        << Text.str();
}

TEST(MangledWords, ThatBeginANameAreNotFoundInsideOne) {
  EXPECT_TRUE(mayBeIn("orma", "_ZN6Format3getEv"));
  EXPECT_FALSE(mayBeIn("orma", "_ZN6Format3getEv", /*AtStart=*/true));
  EXPECT_FALSE(mayBeIn("::orma", "_ZN6Format3getEv"));
  EXPECT_TRUE(mayBeIn("::ma", "_ZN6Format4makeEv"));
}

} // namespace
