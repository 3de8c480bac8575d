#include "fastindex/symbolize/ScopeTree.h"
#include "common/Errors.h"
#include "fastindex/symbolize/Module.h"
#include <thread>

using namespace fastindex;
using test::Must;

namespace {

std::string names(const ScopeTree::Scopes &Scopes) {
  std::string Text;
  for (Die Each : Scopes)
    Text.append(Text.empty() ? "" : " ").append(llvm::StringRef(Each.name()));
  return Text;
}

Die findDie(const DwarfUnit &Unit, llvm::StringRef Name) {
  Die Found;
  Unit.root().walk([&](Die Each, size_t) {
    if (Name == Each.string(dw::DW_AT_name))
      Found = Each;
    return true;
  });
  return Found;
}

struct Imports : testing::Test {
  DebugInfo Program{Must(Binary::open(INPUTS "/imports.o")), {}};
  const DwarfUnit &First = *Program.unit(0), &Second = *Program.unit(1),
                  &Leaf = *Program.unit(3);
};

TEST_F(Imports, ScopesComeInnermostFirst) {
  ScopeTree Tree(First);
  EXPECT_EQ(names(Tree.scopesAt(0x120)), "body inlined loop own first");
  EXPECT_EQ(names(Tree.scopesAt(0x124)), "inlined loop own first");
  EXPECT_EQ(names(Tree.scopesAt(0x128)), "loop own first");
  EXPECT_EQ(names(Tree.scopesAt(0x100)), "before own first");
  EXPECT_EQ(names(Tree.scopesAt(0x13f)), "own first");
  EXPECT_EQ(names(Tree.scopesAt(0x140)), "");
  EXPECT_EQ(names(Tree.callsAt(0x120)), "inlined own");
}

TEST_F(Imports, AnImportedDieHasTheParentsOfTheUnitThatWasAsked) {
  ScopeTree InFirst(First), InSecond(Second);
  EXPECT_EQ(names(InFirst.scopesAt(0x200)), "shared inner outer first");
  EXPECT_EQ(names(InSecond.scopesAt(0x200)), "shared inner second");
  Die Deep = findDie(Leaf, "deep");
  EXPECT_EQ(names(InFirst.parentsOf(Deep)), "inner outer first");
  EXPECT_EQ(names(InSecond.parentsOf(Deep)), "inner second");
}

TEST_F(Imports, OnlyDiesOfTheTreeHaveParents) {
  Die Local = findDie(First, "local");
  EXPECT_EQ(names(ScopeTree(First).parentsOf(Local)),
            "body inlined loop own first");
  EXPECT_EQ(names(ScopeTree(Second).parentsOf(Local)), "");
  EXPECT_EQ(names(ScopeTree(First).parentsOf(First.root())), "");
  EXPECT_EQ(names(ScopeTree(First).parentsOf(Die())), "");
}

TEST_F(Imports, ManyThreadsReadOneTree) {
  ScopeTree Tree(First);
  std::vector<std::jthread> Readers;
  for (int I = 0; I < 8; ++I)
    Readers.emplace_back([&] {
      EXPECT_EQ(names(Tree.parentsOf(findDie(Leaf, "deep"))),
                "inner outer first");
      EXPECT_EQ(names(Tree.scopesAt(0x120)), "body inlined loop own first");
      EXPECT_EQ(names(ScopeTree(Second).scopesAt(0x200)),
                "shared inner second");
    });
}

TEST(Dwz, ADieOfTheSharedFileHasTheParentsOfEachUnit) {
  Module Program(Must(Binary::open(INPUTS "/dwz")), {});
  const DebugInfo &Debug = Program.debugInfo();
  for (const char *Symbol : {"_ZN5outer4workEi", "_Z5otheri"}) {
    uint64_t Address = Program.addressesOf(Symbol).at(0);
    const DwarfUnit &Unit = *Debug.unit(Debug.unitAt(Address).value());
    Die Method;
    Unit.root().walk([&](Die Each, size_t) {
      if (Each.tag() == dw::DW_TAG_inlined_subroutine &&
          llvm::StringRef(Each.name()) == "area")
        Method = Each.holderOf(dw::DW_AT_name);
      return true;
    });
    ASSERT_TRUE(Method);
    EXPECT_NE(&Method.unit().reader().file(), &Unit.reader().file());
    EXPECT_EQ(names(ScopeTree(Unit).parentsOf(Method)),
              std::string("Shape ") + Unit.root().name());
  }
}

} // namespace
