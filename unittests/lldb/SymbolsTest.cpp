#include "lldb/PluginFixture.h"

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;

namespace {

using Symbols = PluginFixture;

struct CountingSymtab : EmptySymtab {
  using EmptySymtab::EmptySymtab;

  Expected<SymbolSources> sources() override {
    Calls.emplace_back("sources");
    return SymbolSources();
  }
  void install(const SymbolTable &, IndexedNames) override {
    Calls.emplace_back("install");
  }
  size_t
  parse(function_ref<std::optional<IndexedNames>(ArrayRef<symbols::Name>)>)
      override {
    Calls.emplace_back("parse");
    return 0;
  }

  std::vector<std::string> Calls;
};

TEST_F(Symbols, AColdTableAsksTheHostThreeTimes) {
  auto Module = std::make_shared<FakeModule>(Sections());
  symbols::Demangler Own = symbols::Demangler::own();
  CountingSymtab Table(std::make_shared<WatchedModule>(*Module), {}, Own);
  Tested.fillSymbols(Table);
  EXPECT_THAT(Table.Calls, testing::ElementsAre("sources", "install"));
  EXPECT_EQ(Debugger.BulkInterns, 1U);
}

} // namespace
