#include "lldb/PluginFixture.h"
#include <thread>

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;
using testing::HasSubstr;

namespace {

using Modules = PluginFixture;

TEST_F(Modules, ManyThreadsLookUpWhileOthersLoadAndReport) {
  auto Shared = open(manyUnits());
  {
    std::vector<std::jthread> Threads;
    for (int Number = 0; Number < 4; ++Number)
      Threads.emplace_back([&, Number] {
        auto Own = open(manyUnits(3));
        for (int I = 0; I < 25; ++I) {
          EXPECT_EQ(countRows(*Shared, type(Number * 25 + I)), 400U);
          EXPECT_EQ(countRows(*Own, type(I)), 3U);
          set("type-filter", I % 2 ? "on" : "off");
        }
        close(Own);
      });
  }
  EXPECT_EQ(statusOf(*Shared).Lookups, 100U);
  EXPECT_EQ(statusOf(*Shared).Answerer, Source::Built);
  EXPECT_GT(Shared->IndexTime, 0U);
}

TEST_F(Modules, OneThatIsUnloadedDuringItsBuildIsLetGo) {
  Sections Data = manyUnits();
  std::weak_ptr<const void> Bytes = Data.Owners[0];
  for (int Delay = 0; Delay < 20; ++Delay) {
    auto Module = open(Data);
    std::this_thread::sleep_for(std::chrono::microseconds(Delay * Delay * 20));
    close(Module);
  }
  Tested.forEachModule([](ModuleState &) { ADD_FAILURE(); });
  Data = {};
  for (Stopwatch Waited; !Bytes.expired(); std::this_thread::yield())
    ASSERT_LT(Waited.seconds(), 120);
}

TEST_F(Modules, AnInterruptedPreloadIsFinishedByTheNextLookup) {
  set("overlap", "off");
  auto Module = open(manyUnits(20000));
  Debugger.Interrupted = true;
  EXPECT_TRUE(Tested.preload(Module->file(), Module->index()));
  EXPECT_EQ(statusOf(*Module).Answerer, Source::Undecided);
  EXPECT_EQ(countRows(*Module, type(1)), 20000U);
}

TEST_F(Modules, DamagedDwarfIsLeftToTheHostWithAReason) {
  Sections Data = manyUnits(1);
  Data[SectionKind::Abbrev] = Data[SectionKind::Abbrev].take_front(5);
  auto Module = open(Data);
  EXPECT_EQ(countRows(*Module, type(1)), std::nullopt);
  EXPECT_THAT(statusOf(*Module).Reason, HasSubstr(".debug_"));
}

TEST_F(Modules, OneThatTheHostHasIndexedStaysWithIt) {
  auto Module = open(manyUnits(1));
  Module->Stock.IsIndexed = true;
  EXPECT_FALSE(Tested.preload(Module->file(), Module->index()));
  EXPECT_THAT(statusOf(*Module).Reason, HasSubstr("before the plugin"));
}

struct CachedModules : PluginFixture {
  CachedModules() {
    set("cache", "on");
    set("cache-min-size", "0");
    set("cache-dir", Folder.path("cache"));
    Data.Path = Folder.write("program", Content);
    std::this_thread::sleep_for(Must(FileIdentity::of(Data.Path)).Unsettled *
                                2);
  }
  ~CachedModules() override { finishCacheWrites(); }

  Scratch Folder;
  const std::string Content = std::string(4 << 20, 'x');
  Sections Data = manyUnits();
};

TEST_F(CachedModules, AWriteOutlivesItsModuleAndItsPlugin) {
  {
    Plugin Quitting(Debugger.Lldb, Switches, *Tested.context().settings());
    auto Module = std::make_shared<FakeModule>(Data);
    Module->Content = Content;
    EXPECT_TRUE(Quitting.preload(Module->file(), Module->index()));
    Quitting.fileClosed(Module->file());
  }
  finishCacheWrites();
  auto Module = open(Data, Content);
  EXPECT_EQ(countRows(*Module, type(1)), 400U);
  EXPECT_TRUE(Module->LoadedFromCache);
}

TEST_F(CachedModules, AFileThatIsCutInMidSessionIsBuiltAgain) {
  auto First = open(Data, Content);
  Tested.preload(First->file(), First->index());
  ASSERT_TRUE(Tested.wasSavedToCache(First->file()));
  auto Second = open(Data, Content);
  Tested.preload(Second->file(), Second->index());
  ASSERT_EQ(statusOf(*Second).Answerer, Source::Cache);
  std::ofstream(statusOf(*Second).Outcome.Cache.File, std::ios::trunc).close();
  for (int I = 0; I < 200; ++I)
    EXPECT_EQ(countRows(*Second, type(I)), 400U);
  EXPECT_EQ(statusOf(*Second).Answerer, Source::Built);
}

} // namespace
