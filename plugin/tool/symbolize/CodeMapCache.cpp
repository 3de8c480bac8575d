#include "tool/symbolize/CodeMapCache.h"
#include "fastindex/cache/CodeMapEntry.h"
#include "fastindex/cache/Sharing.h"
#include "fastindex/support/CutGuard.h"
#include "fastindex/support/Text.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include <pthread.h>

using namespace llvm;

namespace fastindex::tool {

namespace {

Expected<CodeMapEntry> placeOf(const Module &Symbols, const Settings &Chosen) {
  return CodeMapEntry::open(Chosen, Symbols.debugInfo().inputPaths(),
                            Module::CodeMapRevision);
}

/// The place, once the identities of files just written can be trusted.
Expected<CodeMapEntry> settledPlaceOf(StringRef Path, const DebugSearch &Search,
                                      const Settings &Chosen) {
  Expected<Binary> Program = Binary::open(Path);
  if (!Program)
    return Program.takeError();
  Module Symbols(*Program, {Search});
  Expected<CodeMapEntry> Place = placeOf(Symbols, Chosen);
  if (!Place || !Place->unsettled().count() ||
      Place->unsettled() >= std::chrono::seconds(3))
    return Place;
  std::this_thread::sleep_for(Place->unsettled());
  return placeOf(Symbols, Chosen);
}

bool isIntact(const ByteSource &Map) {
  std::array<uint8_t, 16 << 10> Piece;
  for (uint64_t At = 0; At < Map.size(); At += Piece.size())
    if (errorToBool(
            Map.read(At, MutableArrayRef(Piece).take_front(Map.size() - At))))
      return false;
  return true;
}

/// Learns of every file that a search looks for, on any thread.
class SearchWitness {
public:
  DebugSearch watch(DebugSearch Search) {
    using enum Sighting::Outcome;
    Search.Log = [this](StringRef Path, StringRef Verdict) {
      note({Path, Verdict == "used"                  ? Used
                  : Verdict == sys::StrError(ENOENT) ? Missing
                                                     : Rejected});
    };
    if (Search.Fetch)
      Search.Fetch = [this, Fetch = Search.Fetch](Bytes Id) {
        std::string Path = Fetch(Id);
        if (!Path.empty())
          note({Path, Used});
        return Path;
      };
    return Search;
  }

  std::vector<Sighting> Seen;

private:
  void note(Sighting New) {
    std::lock_guard Lock(Mutex);
    Seen.push_back(std::move(New));
  }

  std::mutex Mutex;
};

} // namespace

bool attachCodeMap(Module &Symbols, const Settings &Chosen) {
  std::optional<CodeMapEntry> Place =
      expectedToOptional(placeOf(Symbols, Chosen));
  if (std::unique_ptr<ByteSource> Map = Place ? Place->load() : nullptr)
    consumeError(Symbols.useCodeMap(std::move(Map)));
  return Place.has_value();
}

Expected<std::string> prepareCodeMap(StringRef Path, const DebugSearch &Search,
                                     const Settings &Chosen,
                                     CodeMapRequest Asked, Progress &Meter) {
  Stopwatch Timer;
  Expected<CodeMapEntry> Place = settledPlaceOf(Path, Search, Chosen);
  if (!Place)
    return Place.takeError();
  std::unique_ptr<ByteSource> Old = Asked.KeepsFresh ? Place->load() : nullptr;

  // Opened anew, so that nothing is read before its identity is taken.
  Expected<Binary> Program = Binary::open(Path);
  if (!Program)
    return Program.takeError();
  SearchWitness Witness;
  Module Symbols(*Program, {Witness.watch(Search)});
  if (uint64_t Size = Old ? Old->size() : 0;
      Old && isIntact(*Old) &&
      (!Asked.Shared || shareCacheFile(Place->path())) &&
      !errorToBool(Symbols.useCodeMap(std::move(Old))))
    return "code map up to date, " + formatSize(Size);

  const DebugInfo &Debug = Symbols.debugInfo();
  if (!Debug.numUnits() && Debug.firstWarning().empty())
    return createStringError(Path +
                             ": no DWARF in it or in a separate debug file");
  Expected<OwnedBytes> Map = Symbols.makeCodeMap(Asked.Workers, Meter);
  // The watcher may yet cancel it.
  if (Error E = Map ? Meter.advance(0) : Map.takeError())
    return E;
  if (Error E = Place->save(Map->Data, Debug.splitPaths(), Witness.Seen,
                            Asked.Shared))
    return E;
  return formatv("code map built, {0} in {1:f2} s",
                 formatSize(Map->Data.size()), Timer.seconds());
}

void IdleWriter::add(std::weak_ptr<const Module> Symbols, DebugSearch Search,
                     Settings Chosen) {
  std::lock_guard Lock(Mutex);
  Jobs.push_back({std::move(Symbols), std::move(Search), std::move(Chosen)});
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
    write(Next);
  }
}

/// The session's module only says that the map is still wanted. It has read its
/// files at other times, and must not be left with the zeros of a cut.
void IdleWriter::write(const Job &Next) {
  std::string Path;
  if (std::shared_ptr<const Module> Symbols = Next.Symbols.lock())
    Path = Symbols->binary().path();
  else
    return;
  std::optional<CutGuard> Guard(std::in_place);
  Progress Meter;
  Meter.watch([&] {
    if (Guard->tripped())
      Meter.cancel();
    std::unique_lock Lock(Mutex);
    if (!IsPaused)
      return;
    // Zeros are no answer to a request.
    Guard.reset();
    Changed.wait(Lock, [&] { return !IsPaused; });
    Guard.emplace();
  });
  // Any map that is there has failed the session. Nobody has asked for a new
  // one, so nobody is told of a failure.
  consumeError(prepareCodeMap(Path, Next.Search, Next.Chosen,
                              {.KeepsFresh = false}, Meter)
                   .takeError());
}

} // namespace fastindex::tool
