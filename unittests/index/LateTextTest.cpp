// An index with much text is handed over before that text is copied into it.

#include "common/Scratch.h"
#include "fastindex/support/WorkerPool.h"
#include "index/Program.h"
#include "llvm/Support/MemoryBuffer.h"
#include <future>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;

namespace {

constexpr int NumFunctions = 25000;

std::string linkageName(int Number) {
  return "_Z" + std::to_string(Number) + std::string(400, 'a' + Number % 26);
}

Sections wordyProgram() {
  static const Sections Made = [] {
    Program P;
    for (int I = 0; I < NumFunctions; ++I)
      P.function("f" + std::to_string(I), linkageName(I));
    return P.endUnit().sections();
  }();
  return Made;
}

std::shared_ptr<const Index> build(Sections File) {
  Progress Meter;
  IndexBuilder Builder({}, Meter);
  Must(Builder.scanMainFile(std::move(File)));
  return Must(Builder.finish());
}

int countLinkageNames(const Index &Names) {
  int Count = 0;
  Must(Names.forEachName(
      tableSet(Table::Fullnames), [&](const IndexedName &Name) {
        Count += Name.Text == linkageName(std::atoi(Name.Text.data() + 2));
        return Error::success();
      }));
  return Count;
}

/// While it lives, no pool thread gets to a later task, so nothing is copied
/// unless it is asked for.
class BusyPool {
public:
  BusyPool() {
    setThreadLimit(1);
    // More than there are threads, also after other tests.
    for (unsigned I = 0; I < std::thread::hardware_concurrency() + 64; ++I)
      Task::start([Until = Released] { Until.wait(); });
  }
  ~BusyPool() { Release.set_value(); }

private:
  std::promise<void> Release;
  std::shared_future<void> Released = Release.get_future();
};

bool holds(const Index &Names, StringRef Text) {
  return any_of(Names.parts(), [&](Bytes Part) {
    return memmem(Part.data(), Part.size(), Text.data(), Text.size());
  });
}

TEST(LateText, ALookupCopiesOnlyItsName) {
  BusyPool Busy;
  std::shared_ptr<const Index> Names = build(wordyProgram());
  EXPECT_EQ(rowsOf(*Names, linkageName(7), Table::Fullnames).size(), 1U);
  EXPECT_EQ(rowsOf(*Names, "f8", Table::Basenames).size(), 1U);
  EXPECT_FALSE(holds(*Names, linkageName(8)));
  EXPECT_EQ(countLinkageNames(*Names), NumFunctions);
}

TEST(LateText, LookupsRunBesideTheCopying) {
  setThreadLimit(4);
  std::shared_ptr<const Index> Names = build(wordyProgram());
  parallelFor(NumFunctions, [&](size_t I) {
    EXPECT_EQ(rowsOf(*Names, linkageName(I), Table::Fullnames).size(), 1U);
  });
}

TEST(LateText, AForkedChildHasEveryName) {
  std::shared_ptr<const Index> Names = build(wordyProgram());
  pid_t Child = fork();
  if (Child == 0) {
    setThreadLimit(1);
    _exit(countLinkageNames(*Names) != NumFunctions);
  }
  int Status = -1;
  waitpid(Child, &Status, 0);
  EXPECT_EQ(Status, 0);
}

TEST(LateText, ACutFileGivesAnError) {
  BusyPool Busy;
  Scratch Folder;
  Sections File = wordyProgram();
  std::string Path =
      Folder.write("strings", toStringRef(File[SectionKind::Str]));
  auto Mapped =
      MemoryBuffer::getFile(Path, false, /*RequiresNullTerminator=*/false);
  File[SectionKind::Str] = arrayRefFromStringRef((*Mapped)->getBuffer());
  File.Owners.push_back(std::move(*Mapped));
  std::shared_ptr<const Index> Names = build(File);
  ASSERT_EQ(truncate(Path.c_str(), 0), 0);
  EXPECT_EQ(failureOf(Names->find(linkageName(7)).takeError()),
            "the file was cut");
}

} // namespace
