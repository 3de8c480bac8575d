#include "fastindex/cache/ObtainIndex.h"
#include "fastindex/cache/Sharing.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace fastindex {
namespace {

class PhaseClock {
public:
  PhaseClock(DwarfSource &Source, ObtainedIndex &Result)
      : Source(Source), Phases(Result.Phases) {}

  /// Ends the phase that is running, and begins \p Next.
  void enter(StringRef Next) {
    double Seconds = Timer.lap() - Source.takeIdleSeconds();
    StringRef Ended = std::exchange(Current, Next);
    auto Known = find_if(Phases, [&](auto &P) { return P.first == Ended; });
    if (Known != Phases.end())
      Known->second += Seconds;
    else if (!Ended.empty())
      Phases.emplace_back(Ended, Seconds);
  }

private:
  DwarfSource &Source;
  std::vector<std::pair<StringRef, double>> &Phases;
  StringRef Current;
  Stopwatch Timer;
};

/// The cache's side of one request. Whatever goes wrong here only leaves a
/// reason in the outcome.
class CacheAccess {
public:
  CacheAccess(DwarfSource &Source, const IndexRequest &Request,
              CacheOutcome &Outcome)
      : Source(Source), Request(Request), Outcome(Outcome) {
    Outcome.NoFileBecause =
        Request.Chosen.Cache ? "below cache-min-size" : "the cache is off";
  }

  bool isUntried() const { return Request.Chosen.Cache && !WasTried; }

  /// Null for a miss. Fails only if the split files cannot be located.
  Expected<std::shared_ptr<const Index>> load() {
    WasTried = true;
    Expected<FileIdentity> Identity = Source.identity();
    giveUpOn(Identity
                 ? CacheEntry::open(Request.Chosen, *Identity, Source.offset(),
                                    Request.Options, Source.joinedKey())
                       .moveInto(Entry)
                 : Identity.takeError());
    if (!Entry || Request.Cached == IndexRequest::Reuse::Never)
      return nullptr;
    auto Names = Entry->load(
        [&](ArrayRef<SplitRef> Refs) { return Source.locate(Refs); });
    if (!Names || !*Names)
      return Names;
    giveUpOn(Source.checkLocated());
    if (!Entry ||
        (Request.Cached == IndexRequest::Reuse::IfFreshAndWhole &&
         errorToBool(verifyWhole(**Names))) ||
        (Request.Shared && !shareCacheFile(Entry->path())))
      return nullptr;
    Outcome.WasLoaded = true;
    Outcome.File = Entry->path();
    return Names;
  }

  void noteSplitFiles(ArrayRef<SplitRef> Refs, const SplitFiles &Files) {
    if (Entry)
      giveUpOn(
          joinErrors(Source.checkLocated(), Entry->setSplitFiles(Refs, Files)));
  }

  void save(const std::shared_ptr<const Index> &Names) {
    if (!Entry ||
        Source.dwarfSize() + Entry->splitBytes() < Request.Chosen.CacheMinSize)
      return;
    Outcome.File = Entry->path();
    Outcome.Write =
        CacheWrite::start([Saved = *Entry, Names, Shared = Request.Shared] {
          return Saved.save(*Names, Shared);
        });
  }

private:
  void giveUpOn(Error Problem) {
    if (!Problem)
      return;
    Outcome.NoFileBecause = toString(std::move(Problem));
    Entry.reset();
  }

  DwarfSource &Source;
  const IndexRequest &Request;
  CacheOutcome &Outcome;
  std::optional<CacheEntry> Entry;
  bool WasTried = false;
};

} // namespace

Error obtainIndex(DwarfSource &Source, const IndexRequest &Request,
                  Progress &Meter, ObtainedIndex &Result) {
  if (Error E = Meter.advance(0))
    return E;
  PhaseClock Clock(Source, Result);
  scope_exit LastPhase([&] { Clock.enter(""); });
  CacheAccess Cache(Source, Request, Result.Cache);
  if (Cache.isUntried() && Source.dwarfSize() >= Request.Chosen.CacheMinSize) {
    Clock.enter("cache");
    if (Error E = Cache.load().moveInto(Result.Names); E || Result.Names)
      return E;
  }

  Clock.enter("sections");
  Expected<Sections> Data = Source.sections();
  if (!Data)
    return Data.takeError();
  Clock.enter("scan");
  IndexBuilder Builder(Request.Options, Meter);
  if (Error E = Builder.scanMainFile(std::move(*Data)))
    return E;
  if (Builder.numUnits() == 0 && !Request.Options.SkipUnits.empty())
    return Error::success();

  // A few skeletons can stand for much DWARF.
  ArrayRef<SplitRef> Refs = Builder.splitRefs();
  if (Cache.isUntried() && !Refs.empty()) {
    Clock.enter("cache");
    if (Error E = Cache.load().moveInto(Result.Names); E || Result.Names)
      return E;
  }
  Clock.enter(Refs.empty() ? "scan" : "split");
  Expected<SplitFiles> Files = Source.locate(Refs);
  if (!Files)
    return Files.takeError();
  Cache.noteSplitFiles(Refs, *Files);
  if (Error E = Builder.scanSplitFiles(*Files))
    return E;

  Clock.enter("shards");
  if (Error E = Builder.finish().moveInto(Result.Names))
    return E;
  Cache.save(Result.Names);
  return Error::success();
}

} // namespace fastindex
