#include "symbols/NameOutline.h"
#include "index/NameMaker.h"
#include "symbols/NameSplitter.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace fastindex::symbols;
using namespace fastindex::test;

namespace {

const std::vector<std::string> Common = {
    "_Z3addii",
    "_ZL6helperPKcz",
    "_ZN4shop4CartC2Ev",
    "_ZN4shop4CartD0Ev",
    "_ZNK4shop4Cart5totalB5cxx11Ev",
    "_ZN4shop4CartixEm",
    "_ZN4shop4Cart3addEi.cold",
    "_ZNSaIiEC2ERKS_",
    "_ZNSt6vectorIN4shop4ItemESaIS1_EE12emplace_backIJRKS1_EEERS1_DpOT_",
    "_ZSt3getILm0EJPiEERNSt13tuple_elementIXT_ESt5tupleIJDpT0_EEE4typeERS5_",
    "_ZN3BoxIiLb1EECI2St10unique_ptrIiSaIiEEIS2_vEEPi",
    "_ZSt4callIZN4shop3runEvEUlRKiE_EvT_",
    "_ZSt4callIZ4mainE3$_0EvOT_MS0_KFviERA3_rPc",
    "_ZN12_GLOBAL__N_14Cart4sizeEv",
    "_ZN4core3ptr13drop_in_place17h0123456789abcdefE"};

TEST(NameOutline, KnowsCommonNames) {
  for (const std::string &Name : Common)
    EXPECT_TRUE(NameOutline::of(Name)) << Name;
}

TEST(NameOutline, GivesUpOnDeepNesting) {
  for (const char *Level : {"P", "1aIJ", "Z1a", "N1aCI2"}) {
    std::string Name = *Level == 'N' ? "_Z" : "_Z1f";
    for (unsigned I = 0; I < 200000; ++I)
      Name += Level;
    EXPECT_FALSE(NameOutline::of(Name)) << Level;
  }
}

/// Names that have an outline, most of them a few edits away from another.
std::vector<std::string> makeNames() {
  std::vector<std::string> Names = Common;
  auto Add = [&](const std::string &Name) {
    if (Name.size() < 200 && NameOutline::of(Name))
      Names.push_back(Name);
  };
  NameMaker Maker;
  for (unsigned I = 0; I < 2000; ++I)
    Add(Maker.make());
  std::mt19937 Random(1);
  auto Any = [&] {
    return Random() % 2 ? Common[Random() % Common.size()]
                        : Names[Random() % Names.size()];
  };
  for (unsigned I = 0; I < 300000; ++I) {
    std::string Name = Any(), Other = Any();
    size_t At = 2 + Random() % (Name.size() - 2),
           From = Random() % Other.size();
    size_t Removed = Random() % 3, Added = Random() % 5;
    Add(Name.replace(At, Removed, Other, From, Added));
  }
  return Names;
}

TEST(NameOutline, SplitsAsTheDemanglerDoes) {
  using Role = NameParts::Role;
  Demangler Own = Demangler::own();
  NameSplitter Splitter(Own);
  Demangler::Itanium Parser;
  Own.Construct(&Parser);
  auto Print = [&](Demangler::Printer Part) {
    std::unique_ptr<char, decltype(&std::free)> Text(
        Part(&Parser, nullptr, nullptr), std::free);
    return std::string(Text ? Text.get() : "");
  };
  std::vector<std::string> Names = makeNames();
  EXPECT_GT(Names.size(), 30000U);
  for (const std::string &Text : Names) {
    ASSERT_FALSE(Own.Fails(&Parser, Text.c_str())) << Text;
    std::string Base = Print(Own.BaseName), Scope = Print(Own.Context);
    auto Parts = Splitter.split(Name::ofSymbol(Text, /*IsCode=*/true, {}));
    ASSERT_TRUE(Parts) << Text;
    ASSERT_EQ(Parts->Text, Base) << Text;
    ASSERT_EQ(Parts->Is, Base.empty()                ? Role::None
                         : Scope.empty()             ? Role::Function
                         : Own.IsCtorOrDtor(&Parser) ? Role::Method
                                                     : Role::Either)
        << Text;
    if (!Base.empty()) {
      ASSERT_EQ(Parts->Scope, Name::of(Scope).Hash) << Text;
    }
  }
  Own.Destroy(&Parser);
}

} // namespace
