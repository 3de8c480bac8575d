#include "lldb/symbols/SymbolSearch.h"
#include "fastindex/support/InterruptWatch.h"
#include "llvm/ADT/StringSet.h"
#include <csignal>
#include <gtest/gtest.h>

using namespace fastindex;
using namespace fastindex::plugin;
using namespace llvm;

namespace {

struct SetPool : NamePool {
  const char *intern(StringRef Text) override {
    return Texts.insert(Text).first->getKeyData();
  }
  Expected<std::vector<Pooled>> internAll(ArrayRef<Batch> Batches) override {
    std::vector<Pooled> All(1);
    for (const symbols::Name &Each : Batches.front())
      All[0].push_back(Each.Data ? intern(Each.text()) : nullptr);
    return All;
  }
  uint64_t pooledBytes() const override { return 0; }

  StringSet<> Texts;
};

const symbols::Demangler OwnDemangler = symbols::Demangler::own();

/// Half are `shop::pay()`, and half `pay(shop::Till)`.
struct ManySymbols : SymtabFunctions {
  ManySymbols() : SymtabFunctions(70000, OwnDemangler) {}

  std::optional<PooledName> nameOf(size_t Symbol) override {
    return PooledName{Mangled[Symbol % 2], Demangled[Symbol]};
  }
  void setDemangled(size_t Symbol, const char *Pooled) override {
    Demangled[Symbol] = Pooled;
    if (Symbol == SignalAt)
      raise(SIGINT);
  }
  void complete(size_t) override {}
  bool isInterrupted() override { return Watch && Watch->sawSignal(); }

  std::vector<uint32_t> find(StringRef Pattern) {
    return cantFail(findMatchingFunctions(
        Pool, *this, {.Pattern = Pattern, .IgnoresCase = false}));
  }

  SetPool Pool;
  std::array<const char *, 2> Mangled = {"_ZN4shop3payEv",
                                         "_Z3payN4shop4TillE"};
  std::vector<const char *> Demangled{Symbols};
  size_t SignalAt = SIZE_MAX;
  std::optional<InterruptWatch> Watch;
};

TEST(SymbolSearch, TabPoolsOnlyWhatItFinds) {
  ManySymbols Table;
  EXPECT_EQ(Table.find("^shop::").size(), Table.Symbols / 2);
  EXPECT_STREQ(Table.Demangled[0], "shop::pay()");
  EXPECT_EQ(Table.Demangled[1], nullptr);
  EXPECT_EQ(Table.find("shop::").size(), Table.Symbols);
}

TEST(SymbolSearch, TabFindsAReturnTypeBeforeAnotherScope) {
  ManySymbols Table;
  // `shop::Till std::Box::get<int>()`, and `std::Box::put(shop::Till)`.
  Table.Mangled = {"_ZNSt3Box3getIiEEN4shop4TillEv",
                   "_ZNSt3Box3putEN4shop4TillE"};
  EXPECT_EQ(Table.find("^shop::").front(), 0U);
  EXPECT_EQ(Table.find("^std::Box").front(), 1U);
  EXPECT_EQ(Table.find("^st").size(), Table.Symbols / 2);
}

TEST(SymbolSearch, CtrlCStopsItAndReachesTheHost) {
  static volatile sig_atomic_t Signals;
  Signals = 0;
  auto *Handler = +[](int) { Signals = Signals + 1; };
  auto *Before = signal(SIGINT, Handler);
  ManySymbols Table;
  Table.SignalAt = 0;
  Table.Watch.emplace();
  EXPECT_TRUE(Table.find("shop::").empty());
  EXPECT_EQ(Table.Demangled.back(), nullptr);
  EXPECT_EQ(Signals, 1);
  Table.Watch.reset();
  EXPECT_EQ(signal(SIGINT, Before), Handler);
  EXPECT_EQ(Table.find("shop::").size(), Table.Symbols);
}

} // namespace
