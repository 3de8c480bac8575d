#include "tool/symbolize/CodeMapCache.h"
#include "fastindex/cache/Sharing.h"
#include "fastindex/support/Text.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/Support/FormatVariadic.h"
#include <pthread.h>

using namespace llvm;

namespace fastindex::tool {

static Expected<CodeMapEntry> placeOf(const Module &Symbols,
                                      const Settings &Chosen) {
  return CodeMapEntry::open(Chosen, Symbols.debugInfo().inputPaths(),
                            Module::CodeMapRevision);
}

/// Gives its size.
static Expected<uint64_t> makeAndSave(const Module &Symbols,
                                      CodeMapEntry &Place, unsigned Workers,
                                      bool Shared, Progress &Meter) {
  Expected<OwnedBytes> Map = Symbols.makeCodeMap(Workers, Meter);
  if (!Map)
    return Map.takeError();
  if (Error E = Place.save(Map->Data, Symbols.debugInfo().splitPaths(), Shared))
    return E;
  return Map->Data.size();
}

Expected<CodeMapEntry> attachCodeMap(Module &Symbols, const Settings &Chosen) {
  Expected<CodeMapEntry> Place = placeOf(Symbols, Chosen);
  if (std::unique_ptr<ByteSource> Map = Place ? Place->load() : nullptr)
    consumeError(Symbols.useCodeMap(std::move(Map)));
  return Place;
}

Expected<std::string> prepareCodeMap(StringRef Path, DebugSearch Search,
                                     const Settings &Chosen, bool Shared,
                                     Progress &Meter) {
  Stopwatch Timer;
  SymbolizeOptions Options{std::move(Search)};
  // The second time, the files are opened after their identities were taken.
  std::optional<Module> Symbols;
  auto Open = [&]() -> Error {
    Expected<Binary> Program = Binary::open(Path);
    if (Program)
      Symbols.emplace(*Program, Options);
    return Program.takeError();
  };
  if (Error E = Open())
    return E;
  Expected<CodeMapEntry> Place = placeOf(*Symbols, Chosen);
  if (Place && Place->unsettled().count() &&
      Place->unsettled() < std::chrono::seconds(3)) {
    std::this_thread::sleep_for(Place->unsettled());
    Place = placeOf(*Symbols, Chosen);
  }
  if (Error E = joinErrors(Place.takeError(), Open()))
    return E;
  if (std::unique_ptr<ByteSource> Old = Place->load();
      Old && !errorToBool(Old->read(0, Old->size()).takeError()) &&
      (!Shared || shareCacheFile(Place->path())))
    return "code map up to date, " + formatSize(Old->size());
  if (!Symbols->debugInfo().numUnits() &&
      Symbols->debugInfo().firstWarning().empty())
    return createStringError(Path +
                             ": no DWARF in it or in a separate debug file");
  Expected<uint64_t> Size =
      makeAndSave(*Symbols, *Place, threadLimit(), Shared, Meter);
  if (!Size)
    return Size.takeError();
  return formatv("code map built, {0} in {1:f2} s", formatSize(*Size),
                 Timer.seconds());
}

void IdleWriter::add(std::weak_ptr<const Module> Symbols, CodeMapEntry Place) {
  std::lock_guard Lock(Mutex);
  Jobs.push_back({std::move(Symbols), std::move(Place)});
  auto Main = [](void *Self) -> void * {
    static_cast<IdleWriter *>(Self)->run();
    return nullptr;
  };
  // Not a pool thread, which the next batch should have.
  if (pthread_t Thread; !HasStarted)
    HasStarted = pthread_create(&Thread, nullptr, Main, this) == 0;
}

void IdleWriter::setPaused(bool Now) {
  std::lock_guard Lock(Mutex);
  IsPaused = Now;
  Changed.notify_all();
}

void IdleWriter::run() {
  while (true) {
    std::unique_lock Lock(Mutex);
    Changed.wait(Lock, [&] { return !IsPaused && !Jobs.empty(); });
    Job Next = std::move(Jobs.front());
    Jobs.pop_front();
    Lock.unlock();
    Progress Meter;
    Meter.watch([&] {
      std::unique_lock Held(Mutex);
      Changed.wait(Held, [&] { return !IsPaused; });
    });
    // Nobody has asked for it, so nobody is told of a failure.
    if (std::shared_ptr<const Module> Symbols = Next.Symbols.lock())
      consumeError(makeAndSave(*Symbols, Next.Place, 1, /*Shared=*/false, Meter)
                       .takeError());
  }
}

} // namespace fastindex::tool
