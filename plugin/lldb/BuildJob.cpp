#include "lldb/BuildJob.h"
#include <unistd.h>

using namespace llvm;

namespace fastindex::plugin {
namespace {

/// The job has to go on on LLDB's thread.
struct NeedsLldb : ErrorInfo<NeedsLldb> {
  static inline char ID;
  void log(raw_ostream &Out) const override { Out << "needs LLDB"; }
  std::error_code convertToErrorCode() const override {
    return inconvertibleErrorCode();
  }
};

struct PendingWrites {
  std::mutex Mutex;
  std::vector<Task> Tasks;
  pid_t Process = getpid();

  /// Never destroyed; so that a short batch run still leaves its cache, the
  /// process waits at exit. A forked child has no thread to wait for.
  static PendingWrites &get() {
    static PendingWrites *Instance = [] {
      std::atexit([] {
        if (get().Process == getpid())
          finishCacheWrites();
      });
      return new PendingWrites;
    }();
    return *Instance;
  }
};

} // namespace

void finishCacheWrites() {
  PendingWrites &Pending = PendingWrites::get();
  std::unique_lock Lock(Pending.Mutex);
  std::vector<Task> Tasks = Pending.Tasks;
  Lock.unlock();
  for (const Task &Writer : Tasks)
    Writer.wait();
}

BuildJob::BuildJob(std::shared_ptr<HeldFile> File, BuildOptions Options,
                   Settings Chosen, bool MayLoad)
    : File(std::move(File)), Options(std::move(Options)),
      Chosen(std::move(Chosen)), MayLoad(MayLoad) {
  Outcome.NoCacheBecause =
      this->Chosen.Cache ? "below cache-min-size" : "the cache is off";
}

void BuildJob::endPhase(StringRef Name) {
  auto Known =
      find_if(Outcome.Phases, [&](auto &P) { return P.first == Name; });
  if (Known == Outcome.Phases.end())
    Outcome.Phases.emplace_back(Name, Phase.lap());
  else
    Known->second += Phase.lap();
}

void BuildJob::disableCache(Error Why) {
  Outcome.NoCacheBecause = toString(std::move(Why));
  Entry.reset();
}

Expected<SplitFiles> BuildJob::locate(ArrayRef<SplitRef> Refs) {
  if (!mayHaveSplitFiles(File->info(), Refs))
    return SplitFiles();
  if (!Lldb)
    return make_error<NeedsLldb>();
  FoundSplitFiles Found;
  if (Error E =
          findSplitFiles(*Lldb, *File, Refs, Options.SkipUnits).moveInto(Found))
    return E;
  if (Entry && Found.Package)
    if (Error E = Found.Package->identity().takeError())
      Outcome.NoCacheBecause = PackageProblem = toString(std::move(E));
  return Found.Files;
}

Error BuildJob::tryCache() {
  if (!Chosen.Cache || TriedCache)
    return Error::success();
  Expected<FileIdentity> Identity = File->identity();
  if (Error E = Identity ? CacheEntry::open(Chosen, *Identity,
                                            File->info().Offset, Options)
                               .moveInto(Entry)
                         : Identity.takeError())
    disableCache(std::move(E));
  if (Entry && MayLoad) {
    Error Deferred =
        Entry->load([&](ArrayRef<SplitRef> Refs) { return locate(Refs); })
            .moveInto(Outcome.Names);
    if (!PackageProblem.empty())
      Outcome.Names.reset();
    if (Deferred) {
      endPhase("cache");
      return Deferred;
    }
    Outcome.FromCache = Outcome.Names != nullptr;
    if (Outcome.FromCache)
      Outcome.CacheFile = Entry->path();
  }
  TriedCache = true;
  endPhase("cache");
  return Error::success();
}

void BuildJob::startCacheWrite() {
  if (!Entry || !PackageProblem.empty() ||
      File->dwarfSize() + Entry->splitBytes() < Chosen.CacheMinSize)
    return;
  Outcome.CacheFile = Entry->path();
  auto Write = Outcome.Write = std::make_shared<CacheWrite>();
  Write->Writer = Task::start([Write, Saved = *Entry, Names = Outcome.Names] {
    Write->Problem = toString(Saved.save(*Names));
  });
  PendingWrites &Pending = PendingWrites::get();
  std::lock_guard Lock(Pending.Mutex);
  erase_if(Pending.Tasks, [](const Task &Writer) { return Writer.done(); });
  Pending.Tasks.push_back(Write->Writer);
}

Error BuildJob::run() {
  if (Error E = Meter.advance(0))
    return E;
  if (File->dwarfSize() >= Chosen.CacheMinSize)
    if (Error E = tryCache(); E || Outcome.Names)
      return E;

  if (!Builder) {
    Expected<Sections> Data = File->sections();
    endPhase("sections");
    if (!Data)
      return Data.takeError();
    if (Error E =
            Builder.emplace(Options, Meter).scanMainFile(std::move(*Data)))
      return E;
    endPhase("scan");
  }
  Outcome.NothingToIndex =
      Builder->numUnits() == 0 && !Options.SkipUnits.empty();
  if (Outcome.NothingToIndex)
    return Error::success();

  // A few skeletons can stand for much DWARF.
  ArrayRef<SplitRef> Refs = Builder->splitRefs();
  if (!Refs.empty())
    if (Error E = tryCache(); E || Outcome.Names)
      return E;
  Expected<SplitFiles> Files = locate(Refs);
  if (!Files)
    return Files.takeError();
  if (Entry)
    if (Error E = Entry->setSplitFiles(Refs, *Files))
      disableCache(std::move(E));
  if (Error E = Builder->scanSplitFiles(*Files))
    return E;
  endPhase(Refs.empty() ? "scan" : "split");

  if (Error E = Builder->finish().moveInto(Outcome.Names))
    return E;
  Builder.reset();
  startCacheWrite();
  endPhase("shards");
  return Error::success();
}

void BuildJob::advance(sdk::SymbolFile *OnThreadOf) {
  if (Done)
    return;
  Lldb = OnThreadOf;
  Phase.lap();
  Error Problem = Error::success();
  Outcome.Cpu.measure([&] { Problem = joinErrors(std::move(Problem), run()); });
  Done = !Problem.isA<NeedsLldb>();
  if (Problem)
    endPhase("scan");
  if (!Done)
    return consumeError(std::move(Problem));
  Outcome.Problem = toString(std::move(Problem));
  Builder.reset();
}

} // namespace fastindex::plugin
