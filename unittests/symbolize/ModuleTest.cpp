#include "fastindex/symbolize/Module.h"
#include "common/Errors.h"
#include <thread>

using namespace fastindex;
using test::Must;

TEST(Module, ThreadsThatAskAtOnceBuildEachTableOnce) {
  Module Program(Must(Binary::open(INPUTS "/dwz")), {});
  const Counters &Built = Program.debugInfo().counters();
  auto AskAtOnce = [](auto Ask) {
    std::vector<std::jthread> Threads;
    for (int I = 0; I < 8; ++I)
      Threads.emplace_back(Ask);
  };

  AskAtOnce([&] {
    Frame Outermost = Program.code(Program.addressesOf("main").at(0)).back();
    EXPECT_EQ(Outermost.Function, "main");
    EXPECT_EQ(Outermost.StartLine, 39U);
  });
  EXPECT_EQ(Built.ScopeTrees, 1U);
  EXPECT_EQ(Built.LineTables, 1U);
  EXPECT_EQ(Built.VariableIndexes, 0U);

  AskAtOnce([&] {
    Global Grid = Program.data(Program.addressesOf("grid", 29).at(0));
    EXPECT_EQ(Grid.Name, "grid");
    EXPECT_EQ(Grid.Line, 5U);
  });
  EXPECT_EQ(Built.VariableIndexes, 1U);
  EXPECT_EQ(Built.SymbolSorts, 1U);
  EXPECT_THAT(Program.debugInfo().takeWarnings(), testing::IsEmpty());
}
