#include "common/LineBytes.h"
#include "lldb/PluginFixture.h"

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;

namespace {

struct Names : PluginFixture {
  std::shared_ptr<FakeModule> Module = open(manyUnits());
  Lookup CatF =
      lookup::Function{Debugger.intern("Cat::f"), Debugger.intern("f"),
                       tableSet(Table::Basenames)};
};

TEST_F(Names, TheFunctionFilterIsOffWhenStrictOrUntrusted) {
  EXPECT_EQ(countRows(*Module, CatF), 400U);
  set("strict", "on");
  EXPECT_EQ(countRows(*Module, CatF), 800U);
  set("strict", "off");
  Switches.settle(Proof::FunctionScope, createStringError("no"));
  EXPECT_EQ(countRows(*Module, CatF), 800U);
}

TEST_F(Names, TheHostMatchesEveryRowOfARegexThatWeDoNotKnow) {
  lookup::Matches Regex{tableSet(Table::Types), "name19$", true, false};
  EXPECT_EQ(countRows(*Module, Regex), 400U);
  Regex.IgnoresCase.reset();
  EXPECT_EQ(countRows(*Module, Regex), 200 * 400U);
}

TEST_F(Names, WorkersReadEachUnitAheadAtMostOnce) {
  set("read-units", "off");
  countRows(*Module, CatF);
  EXPECT_EQ(Module->DiesFound, 0U);
  set("read-units", "on");
  countRows(*Module, CatF);
  unsigned Found = Module->DiesFound;
  EXPECT_GT(Found, 1U);
  countRows(*Module, CatF);
  EXPECT_EQ(Module->DiesFound, Found);
}

/// The even ones of eight units have code at line 20 of util.h.
struct Lines : PluginFixture {
  Lines() {
    std::vector<LineProgram> Programs(8, {.Files = {"util.h"}});
    for (auto [Number, Each] : enumerate(Programs))
      Each.row(Number * 0x100 + 1, 1, Number % 2 ? 10 : 20);
    Module = open(unitsWithLines(Programs));
    Module->Units = Programs.size();
    Tested.preload(Module->file(), Module->index());
  }

  UnitSet skipped(bool InAllUnits = true) {
    UnitSet Result;
    Tested.searchLines(Module->file(), {"util.h", 15, InAllUnits},
                       [&](const UnitSet &Skipped) {
                         Result = Skipped;
                         return Skipped.size();
                       });
    return Result;
  }

  std::shared_ptr<FakeModule> Module;
};

TEST_F(Lines, SomeUnitsAreSkippedAndTheOthersReadAheadOnce) {
  UnitSet Odd = {UnitHandle(1), UnitHandle(3), UnitHandle(5), UnitHandle(7)};
  EXPECT_TRUE(skipped() == Odd && skipped() == Odd);
  EXPECT_EQ(Module->LineTablesRead, 4U);
  EXPECT_EQ(Module->FunctionsFound, 4U);
  EXPECT_EQ(statusOf(*Module).SkippedUnits, 8U);
  EXPECT_TRUE(skipped(/*InAllUnits=*/false).empty());
}

TEST_F(Lines, EachHalfHasItsOwnSwitch) {
  set("read-lines", "off");
  EXPECT_EQ(skipped().size(), 4U);
  EXPECT_EQ(Module->LineTablesRead, 0U);
  set("read-lines", "on");
  set("skip-units", "off");
  EXPECT_TRUE(skipped().empty());
  EXPECT_EQ(Module->LineTablesRead, 4U);
}

TEST_F(Lines, NothingIsSkippedIfTheHostCountsOtherUnits) {
  --Module->Units;
  EXPECT_TRUE(skipped().empty());
}

} // namespace
