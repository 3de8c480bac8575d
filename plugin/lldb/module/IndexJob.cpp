#include "lldb/module/IndexJob.h"
#include "lldb/module/SplitFinder.h"

using namespace llvm;

namespace fastindex::plugin {

class IndexJob::Work : public DwarfSource {
public:
  Work(Plugin &Owner, FileHandle File, std::shared_ptr<BorrowedObject> Object,
       IndexRequest Request)
      : Owner(Owner), File(File), Object(std::move(Object)),
        Request(std::move(Request)) {}

  void run() {
    Made.Cpu.measure([&] {
      Made.Problem =
          toString(obtainIndex(*this, Request, Meter, Made.Obtained));
    });
  }

  Expected<FileIdentity> identity() override { return Object->identity(); }
  uint64_t offset() const override { return Object->info().Offset; }
  std::optional<Digest> joinedKey() const override {
    const std::optional<JoinedDwarf> &Joined = Object->joined();
    return Joined ? std::optional(Joined->Key) : std::nullopt;
  }
  uint64_t dwarfSize() const override { return Object->dwarfSize(); }
  Expected<Sections> sections() override { return Object->sections(); }

  Expected<SplitFiles> locate(ArrayRef<SplitRef> Refs) override {
    if (!mayHaveSplitFiles(Object->info(), Refs))
      return SplitFiles();
    Stopwatch Asked;
    std::optional<Expected<FoundSplitFiles>> Found;
    Task::callFinisher([&] {
      IdleSeconds += Asked.seconds();
      Found.emplace(findSplitFiles(Owner, File, *Object, Refs,
                                   Request.Options.SkipUnits));
    });
    if (!Found)
      return createStringError("the module was unloaded");
    if (!*Found)
      return Found->takeError();
    Package = (*Found)->Package;
    return (*Found)->Files;
  }
  Error checkLocated() const override {
    return Package ? Package->identity().takeError() : Error::success();
  }
  double takeIdleSeconds() override { return std::exchange(IdleSeconds, 0); }

  Plugin &Owner;
  const FileHandle File;
  const std::shared_ptr<BorrowedObject> Object;
  const IndexRequest Request;
  Progress Meter;
  Result Made;

private:
  std::shared_ptr<BorrowedObject> Package;
  double IdleSeconds = 0;
};

IndexJob::IndexJob(Plugin &Owner, FileHandle File,
                   std::shared_ptr<BorrowedObject> Object, IndexRequest Request)
    : Shared(std::make_shared<Work>(Owner, File, std::move(Object),
                                    std::move(Request))) {}

IndexJob::~IndexJob() {
  Shared->Meter.cancel();
  if (Background)
    Background->abandon();
}

Progress &IndexJob::meter() { return Shared->Meter; }

void IndexJob::runInBackground() {
  Background = Task::start([Shared = Shared] {
    if (Error E = Shared->Object->guarded([&] { Shared->run(); }))
      Shared->Made.Problem = toString(std::move(E));
    if (Shared->Object->hasCompressedSections() && !Shared->Meter.cancelled())
      Task::start([Object = Shared->Object] {
        consumeError(Object->guarded([&] { Object->prefetch(); }));
      });
  });
}

IndexJob::Result IndexJob::finish() {
  if (Background)
    Background->finish([&] { Shared->Meter.poll(); });
  else
    Shared->run();
  return std::move(Shared->Made);
}

} // namespace fastindex::plugin
