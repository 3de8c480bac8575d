#include "fastindex/support/WorkerPool.h"
#include "index/Program.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;

/// Several megabytes, so several jobs, with names that recur across them.
static const Program &largeProgram() {
  static const Program Large = [] {
    Program P;
    for (int Unit = 0; Unit < 8; ++Unit) {
      for (int I = 0; I < 1500; ++I) {
        std::string Name = "f" + std::to_string(Unit * 700 + I);
        P.function(Name + std::string(100, '_'), "_Z" + Name).type("S", Name);
      }
      P.endUnit(/*Copies=*/4);
    }
    return P;
  }();
  return Large;
}

TEST(IndexBuilder, TheBytesDoNotDependOnTheThreads) {
  setThreadLimit(1);
  std::shared_ptr<const Index> Serial = largeProgram().build();
  EXPECT_EQ(Serial->numRows(), 8U * 4 * 1500 * 4);
  for (unsigned Threads : {2, 3, 16}) {
    setThreadLimit(Threads);
    EXPECT_TRUE(largeProgram().build()->parts() == Serial->parts()) << Threads;
  }
}

TEST(IndexBuilder, NamesWhoseHashesCollideStayApart) {
  Program P;
  for (int I = 0; I < 300; ++I)
    P.function("f" + std::to_string(I % 100), "_Z" + std::to_string(I));
  P.endUnit(/*Copies=*/2);
  std::shared_ptr<const Index> Plain = P.build();
  auto Refs = [](const Index &Names, const std::string &Name, Table Which) {
    return to_vector(map_range(rowsOf(Names, Name, Which),
                               [](Row Each) { return Each.Ref.bits(); }));
  };
  for (uint32_t Mask : {0U, 0x6U, 0xfe000000U}) {
    std::shared_ptr<const Index> Colliding = P.build(Mask);
    EXPECT_EQ(Colliding->numNames(), 400U);
    EXPECT_EQ(Must(Colliding->find("f100")).Tables, 0);
    for (int I = 0; I < 100; ++I) {
      std::string Name = "f" + std::to_string(I);
      auto Found = Refs(*Colliding, Name, Table::Basenames);
      EXPECT_EQ(Found.size(), 6U);
      EXPECT_TRUE(is_sorted(Found));
      EXPECT_EQ(Found, Refs(*Plain, Name, Table::Basenames));
    }
  }
}

TEST(IndexBuilder, NoUnitsMakeAnEmptyIndex) {
  std::shared_ptr<const Index> Empty = Program().build();
  EXPECT_EQ(Empty->numRows(), 0U);
  EXPECT_EQ(Must(Empty->find("")).Tables, 0);
}

TEST(IndexBuilder, ProgressRisesToOne) {
  setThreadLimit(1);
  Progress Meter;
  std::vector<double> Fractions;
  Meter.watch([&] { Fractions.push_back(Meter.fraction()); });
  Must(largeProgram().build(Meter));
  ASSERT_GT(Fractions.size(), 10U);
  EXPECT_LT(Fractions.front(), 0.2);
  EXPECT_TRUE(is_sorted(Fractions));
  EXPECT_EQ(Fractions.back(), 1);
}

TEST(IndexBuilder, CancellingStopsAtTheNextReport) {
  setThreadLimit(1);
  for (double At : {0.0, 0.5, 1.0}) {
    Progress Meter;
    int ReportsAfter = 0;
    Meter.watch([&] {
      ReportsAfter += Meter.cancelled();
      if (Meter.fraction() >= At)
        Meter.cancel();
    });
    EXPECT_EQ(failureOf(largeProgram().build(Meter)), "interrupted") << At;
    EXPECT_EQ(ReportsAfter, 0) << At;
  }
}

TEST(IndexBuilder, AnotherThreadCanCancel) {
  setThreadLimit(4);
  Progress Meter;
  std::string Failure;
  Task Build = Task::start([&] {
    while (Failure.empty())
      Failure = failureOf(largeProgram().build(Meter));
  });
  while (Meter.fraction() == 0)
    std::this_thread::yield();
  Meter.cancel();
  Build.wait();
  EXPECT_EQ(Failure, "interrupted");
}
