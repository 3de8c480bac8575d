#include "fastindex/cache/CacheEntry.h"
#include "common/Scratch.h"
#include "index/Program.h"
#include <thread>

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;

namespace {

struct Entries : testing::Test {
  Entries() {
    Chosen.CacheDirs = {Folder.path("cache")};
    for (int I = 0; I < 5000; ++I)
      Source.type("", "type" + std::to_string(I));
    Source.endUnit();
    Folder.write("program", "first");
  }

  CacheEntry open(const BuildOptions &Options = {}, uint64_t Offset = 0) {
    std::string Path = Folder.path("program");
    std::this_thread::sleep_for(Must(FileIdentity::of(Path)).Unsettled * 2);
    return Must(CacheEntry::open(Chosen, Must(FileIdentity::of(Path)), Offset,
                                 Options));
  }
  std::string save() {
    CacheEntry Entry = open();
    Must(Entry.setSplitFiles({}, {}));
    Must(Entry.save(*Source.build()));
    return Entry.path();
  }
  static std::shared_ptr<const Index> load(CacheEntry Entry) {
    return Must(Entry.load([](ArrayRef<SplitRef>) { return SplitFiles(); }));
  }

  Scratch Folder;
  Settings Chosen;
  Program Source;
};

TEST_F(Entries, LoadsWhatWasSavedForTheSameInputOnly) {
  EXPECT_FALSE(load(open()));
  save();
  ASSERT_TRUE(load(open()));
  EXPECT_EQ(rowsOf(*load(open()), "type7", Table::Types).size(), 1U);
  EXPECT_FALSE(load(open({}, /*Offset=*/2)));
  EXPECT_FALSE(load(open({{}, /*SkipUnits=*/{0}})));
  Folder.write("program", "other");
  EXPECT_FALSE(load(open()));
  Folder.write("program", "first");
  EXPECT_TRUE(load(open()));
}

TEST_F(Entries, ALaterFolderIsReadToo) {
  std::string Saved = save();
  Chosen.CacheDirs.insert(Chosen.CacheDirs.begin(), Folder.path("own"));
  EXPECT_TRUE(load(open()));
  EXPECT_NE(open().path(), Saved);
}

TEST_F(Entries, AnInputThatChangesBeforeTheSaveIsNotSaved) {
  CacheEntry Entry = open();
  Must(Entry.setSplitFiles({}, {}));
  Folder.write("program", "changed");
  EXPECT_NE(failureOf(Entry.save(*Source.build())), "");
  EXPECT_FALSE(sys::fs::exists(Entry.path()));
}

TEST_F(Entries, WhatWasReadOutlivesTheFileAndTheRestIsAnError) {
  std::string Saved = save();
  std::shared_ptr<const Index> Read = load(open()), Unread = load(open());
  Must(verifyWhole(*Read));
  std::ofstream(Saved, std::ios::trunc).close();
  EXPECT_EQ(rowsOf(*Read, "type4999", Table::Types).size(), 1U);
  EXPECT_NE(failureOf(verifyWhole(*Unread)), "");
}

} // namespace
