#include "lldb/types/TemplateRepair.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "gtest/gtest.h"

using namespace fastindex::plugin;
using namespace llvm;
using namespace llvm::dwarf;

namespace {

/// A letter for each tag. `(...)` after a letter has its children.
const std::map<char, uint16_t> Tags = {
    {'C', DW_TAG_class_type},
    {'E', DW_TAG_enumeration_type},
    {'T', DW_TAG_template_type_parameter},
    {'V', DW_TAG_template_value_parameter},
    {'P', DW_TAG_GNU_template_parameter_pack},
    {'b', DW_TAG_inheritance},
    {'f', DW_TAG_subprogram},
    {'m', DW_TAG_member}};

/// Notes the DIEs that it is shown, and refuses the first few times.
struct FakeParser final : TypeParser {
  FakeParser(StringRef Name, StringRef Tree, size_t Refusals)
      : Name(Name), Refusals(Refusals) {
    std::vector<std::optional<size_t>> Last(1);
    for (char Each : Tree) {
      if (Each == '(') {
        Dies.back().HasChildren = true;
        Last.emplace_back();
      } else if (Each == ')') {
        Last.pop_back();
      } else {
        if (std::optional<size_t> Before = Last.back())
          Dies[*Before].ToSibling = Dies.size() - *Before;
        Last.back() = Dies.size();
        Dies.push_back({.Tag = Tags.at(Each)});
      }
    }
  }

  static std::string treeOf(const HostDie *Die) {
    std::string Tree;
    for (; Die; Die = Die->ToSibling ? Die + Die->ToSibling : nullptr)
      for (auto [Letter, Tag] : Tags)
        if (Tag == Die->Tag)
          Tree +=
              Letter + (Die->HasChildren ? "(" + treeOf(Die + 1) + ")" : "");
    return Tree;
  }

  HostDie &die() override { return Dies.front(); }
  StringRef name() override { return Name; }
  bool parse() override {
    Shown.push_back(treeOf(Dies.data()));
    return Shown.size() > Refusals;
  }

  StringRef Name;
  size_t Refusals;
  std::vector<HostDie> Dies;
  std::vector<std::string> Shown;
};

using Trees = std::vector<std::string>;
constexpr size_t Always = 9;

/// What LLDB is shown of \p Tree, one try after the other.
Trees tries(StringRef Name, StringRef Tree, size_t Refusals) {
  FakeParser Parser(Name, Tree, Refusals);
  std::vector<HostDie> Before = Parser.Dies;
  bool Helped = parseRepairingTemplates(Parser);
  EXPECT_EQ(Parser.Dies, Before);
  EXPECT_EQ(Helped,
            Parser.Shown.size() > Refusals && Parser.Shown.back() != Tree);
  return Parser.Shown;
}

TEST(TemplateRepair, LeavesWhatLldbAccepts) {
  EXPECT_EQ(tries("vector<int, A>", "C(mTT)", 0), Trees{"C(mTT)"});
  EXPECT_EQ(tries("Slot<int, void>", "C(mT)", 0), Trees{"C(mT)"});
  EXPECT_EQ(tries("tuple<>", "C(mP)", 0), Trees{"C(mP)"});
  EXPECT_EQ(tries("tuple", "C(Pm)", 0), Trees{"C(Pm)"});
}

TEST(TemplateRepair, TriesOnlyClassTemplatesAgain) {
  EXPECT_EQ(tries("Plain<int>", "C(mf(T))", Always), Trees{"C(mf(T))"});
  EXPECT_EQ(tries("Declared<int>", "C", Always), Trees{"C"});
  EXPECT_EQ(tries("call<int>", "f(T)", Always), Trees{"f(T)"});
}

TEST(TemplateRepair, HidesAPackThatLacksItsArguments) {
  EXPECT_EQ(tries("tuple<int, char>", "C(bP)", 0), Trees{"C(b)"});
}

TEST(TemplateRepair, HidesSomeArgumentsOfMany) {
  EXPECT_EQ(tries("Box<int, true>", "C(mT)", 1), (Trees{"C(mT)", "C(m)"}));
  EXPECT_EQ(tries("Row<1, A, B>", "C(mVP)", 1), (Trees{"C(mVP)", "C(m)"}));
}

TEST(TemplateRepair, KeepsAllArgumentsWhileItCan) {
  for (StringRef Name : {"F<void(int, int) noexcept>", "F<map<int, int> >",
                         "F<K{1, 2}>", "Outer<A, B>::F<(& a)>"})
    EXPECT_EQ(tries(Name, "C(bfE(m)T)", 2),
              (Trees{"C(bfE(m)T)", "C(bfPT)", "C(bfE(m))"}));
  EXPECT_EQ(tries("V<A, B, C>", "C(TP(TT)f)", 1),
            (Trees{"C(TP(TT)f)", "C(TTTf)"}));
  EXPECT_EQ(tries("V<A>", "C(mTP)", 1), (Trees{"C(mTP)", "C(mT)"}));
}

TEST(TemplateRepair, NeverHidesABaseOrAMethod) {
  EXPECT_EQ(tries("F<A>", "C(bfT)", 1), (Trees{"C(bfT)", "C(bf)"}));
}

TEST(TemplateRepair, NeverHidesWhatASimpleNameLacks) {
  EXPECT_EQ(tries("F", "C(Tm)", Always), (Trees{"C(Tm)", "C(TP)"}));
}

} // namespace
