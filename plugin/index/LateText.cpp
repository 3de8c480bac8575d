#include "index/LateText.h"
#include "fastindex/support/CutGuard.h"
#include "fastindex/support/Progress.h"
#include "fastindex/support/Text.h"
#include "fastindex/support/WorkerPool.h"
#include <sys/mman.h>

using namespace llvm;
using namespace fastindex::format;

namespace fastindex {

bool LateText::isWorthIt(uint64_t TextSize, uint64_t NumRows) {
  return TextSize >= (8 << 20) && TextSize > NumRows * 2 * sizeof(U32);
}

Expected<uint8_t *> LateText::allocate(size_t Part, size_t Size) {
  void *Start = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Start == MAP_FAILED)
    return createStringError("out of memory: cannot allocate " +
                             formatSize(Size));
  Parts[Part] = {static_cast<uint8_t *>(Start),
                 [=](uint8_t *) { munmap(Start, Size); }};
  return Parts[Part].get();
}

/// Where a shard's text begins and ends.
static std::pair<uint64_t, uint64_t> textIn(const uint8_t *Shard) {
  uint32_t Count = support::endian::read32le(Shard);
  ShardLayout Layout(Count);
  return {
      Layout.Text,
      reinterpret_cast<const NameEntry *>(Shard + Layout.Entries)[Count].Text};
}

/// Lives until the text is in place, and keeps the program's sections so long.
struct LateText::Job {
  LateText Memory;
  std::vector<SectionNames> Names;
  std::function<void(double)> OnCopied;
  std::shared_ptr<std::atomic<bool>> WasCut =
      std::make_shared<std::atomic<bool>>();

  /// The debugger may be idle, and the program is then free to be replaced.
  void guarded(const SectionNames &From, function_ref<void()> Read) const {
    CutGuard Guard(From.section());
    Read();
    if (Guard.tripped())
      *WasCut = true;
  }

  void copyAll() {
    Stopwatch Timer;
    std::array<uint8_t *, Index::NumShards> Shards;
    parallelFor(Shards.size(), [&](size_t I) {
      Shards[I] = Memory.Parts[I].get();
      // One call is cheaper than a fault for each page.
      madvise(Shards[I], textIn(Shards[I]).second, MADV_POPULATE_WRITE);
    });
    for (SectionNames &Each : Names)
      guarded(Each, [&] { Each.copyText(Shards, threadLimit()); });
    if (OnCopied)
      OnCopied(Timer.seconds());
  }

  /// False unless that range of a shard is one name, with its NUL.
  bool copyOne(size_t Shard, uint32_t Offset, uint64_t Size) {
    uint8_t *Into = Memory.Parts[Shard].get();
    for (SectionNames &Each : Names)
      if (const StoredName *Name = Each.nameFor(Shard, Offset)) {
        guarded(Each, [&] { Each.copyName(*Name, Into + Offset); });
        return Name->Size + 1 == Size;
      }
    // It is from no section, and was there from the start.
    return std::strlen(reinterpret_cast<char *>(Into) + Offset) + 1 == Size;
  }
};

class LateText::Storage : public IndexStorage {
public:
  explicit Storage(const std::shared_ptr<Job> &Work)
      : Memory(Work->Memory), WasCut(Work->WasCut), Pending(Work),
        Copier(Task::start([Work] { Work->copyAll(); })) {}

  Error verify(size_t Part, uint64_t Offset, uint64_t Size) const override {
    if (!IsComplete && Part != DirectoryPart)
      if (auto [Begin, End] = textIn(Memory.Parts[Part].get());
          Offset < End && Offset + Size > Begin)
        provide(Part, Offset, Size, /*StartsInText=*/Offset >= Begin);
    if (*WasCut)
      return createStringError("the file was cut");
    return Error::success();
  }

private:
  /// Whoever asks for more is better served by helping to copy all of them.
  static constexpr uint64_t MaxSingleNames = 2000;

  void provide(size_t Shard, uint64_t Offset, uint64_t Size,
               bool StartsInText) const {
    if (std::shared_ptr<Job> Work = Pending.lock();
        Work && StartsInText && ++NamesAsked <= MaxSingleNames &&
        !Copier.lost() && Work->copyOne(Shard, Offset, Size))
      return;
    Copier.finish();
    // A forked child has no thread that would go on with it.
    if (Copier.lost())
      std::call_once(Redone, [&] {
        if (std::shared_ptr<Job> Work = Pending.lock()) {
          for (SectionNames &Each : Work->Names)
            Each.restartInChild();
          Work->copyAll();
        }
      });
    IsComplete = true;
  }

  LateText Memory;
  std::shared_ptr<const std::atomic<bool>> WasCut;
  std::weak_ptr<Job> Pending;
  Task Copier;
  mutable std::atomic<uint64_t> NamesAsked = 0;
  mutable std::once_flag Redone;
  mutable std::atomic<bool> IsComplete = false;
};

std::unique_ptr<const IndexStorage>
LateText::start(std::vector<SectionNames> Names,
                std::function<void(double)> OnCopied) && {
  // The first guard sets up what a fork must not catch half done.
  CutGuard First{Bytes()};
  return std::make_unique<Storage>(std::make_shared<Job>(
      std::move(*this), std::move(Names), std::move(OnCopied)));
}

} // namespace fastindex
