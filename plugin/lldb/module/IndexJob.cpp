#include "lldb/module/IndexJob.h"
#include "lldb/module/SplitFinder.h"

using namespace llvm;

namespace fastindex::plugin {

struct IndexJob::Order {
  Context &Shared;
  FileHandle File;
  std::shared_ptr<BorrowedObject> Object;
  IndexRequest Request;
  Progress Meter;
};

/// One attempt at an order.
class IndexJob::Work : public DwarfSource {
public:
  explicit Work(Order &Wanted) : Wanted(Wanted), Object(Wanted.Object.get()) {}

  Result run() {
    Made.Cpu.measure([&] {
      Made.Problem = toString(
          obtainIndex(*this, Wanted.Request, Wanted.Meter, Made.Obtained));
    });
    return std::move(Made);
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
      Found.emplace(findSplitFiles(Wanted.Shared, Wanted.File, *Object, Refs,
                                   Wanted.Request.Options.SkipUnits));
    });
    if (!Found)
      return createStringError("the module was unloaded");
    if (!*Found)
      return Found->takeError();
    Package = (*Found)->Package;
    Made.Unlinked = (*Found)->Unlinked;
    return (*Found)->Files;
  }
  Error checkLocated() const override {
    return Package ? Package->identity().takeError() : Error::success();
  }
  double takeIdleSeconds() override { return std::exchange(IdleSeconds, 0); }

private:
  Result Made;
  Order &Wanted;
  BorrowedObject *Object;
  std::shared_ptr<BorrowedObject> Package;
  double IdleSeconds = 0;
};

IndexJob::IndexJob(Context &Shared, FileHandle File,
                   std::shared_ptr<BorrowedObject> Object, IndexRequest Request)
    : Wanted(std::make_shared<Order>(Shared, File, std::move(Object),
                                     std::move(Request))) {}

IndexJob::~IndexJob() { Wanted->Meter.cancel(); }

Progress &IndexJob::meter() { return Wanted->Meter; }

void IndexJob::runInBackground() {
  Early.emplace([Wanted = Wanted] {
    Result Made;
    if (Error E = Wanted->Object->guarded([&] { Made = Work(*Wanted).run(); }))
      Made.Problem = toString(std::move(E));
    if (Wanted->Object->hasCompressedSections() && !Wanted->Meter.cancelled())
      Task::start([Object = Wanted->Object] {
        consumeError(Object->guarded([&] { Object->prefetch(); }));
      });
    return Made;
  });
}

IndexJob::Result IndexJob::finish() {
  return Early ? Early->take([&] { Wanted->Meter.poll(); })
               : Work(*Wanted).run();
}

} // namespace fastindex::plugin
