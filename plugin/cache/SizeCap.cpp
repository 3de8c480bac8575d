// To list the folder at each write would take quadratic time for a program of
// many libraries. So a process keeps its listing, adds its own writes, and
// prunes by that. Only what others write meanwhile is missing. The folder is
// listed again once our writes have paid for that, and at exit.

#include "cache/SizeCap.h"
#include "cache/Listing.h"
#include "fastindex/cache/CacheWrite.h"
#include <mutex>
#include <unistd.h>

using namespace llvm;

namespace fastindex {
namespace {

class SizeCap {
public:
  /// Never destroyed.
  static SizeCap &get() {
    static SizeCap *Instance = [] {
      std::atexit([] { get().finish(); });
      auto Unlock = [] { get().Mutex.unlock(); };
      pthread_atfork([] { get().Mutex.lock(); }, Unlock, Unlock);
      return new SizeCap;
    }();
    return *Instance;
  }

  void noteWrite(const std::string &In, uint64_t Limit, OwnFile Saved,
                 ArrayRef<std::string> Stamps) {
    std::lock_guard Lock(Mutex);
    bool IsSameFolder = std::exchange(Folder, In) == In;
    MaxSize = Limit;
    Last = std::move(Saved);
    ++UnlistedFiles;
    UnlistedBytes += Last.Size;
    constexpr uint64_t Share = 16;
    if (!Known || !IsSameFolder || UnlistedFiles > ListedFiles / Share ||
        UnlistedBytes > MaxSize / Share) {
      listAndPrune();
      return;
    }
    Known->add(Last);
    for (const std::string &Path : Stamps)
      if (std::optional<OwnFile> Stamp = OwnFile::at(Path))
        Known->add(std::move(*Stamp));
    consumeError(Known->prune(MaxSize, Last.Path).takeError());
  }

private:
  void listAndPrune() {
    UnlistedFiles = UnlistedBytes = 0;
    Known.reset();
    auto Files = expectedToOptional(OwnFile::allIn(Folder));
    if (!Files)
      return;
    ListedFiles = Files->size();
    // A file server's clock may be ahead of ours.
    Known.emplace(std::move(*Files),
                  std::max<sys::TimePoint<>>(std::chrono::system_clock::now(),
                                             Last.Used));
    consumeError(Known->prune(MaxSize, Last.Path).takeError());
  }

  void finish() {
    if (Process != getpid())
      return;
    finishCacheWrites();
    std::lock_guard Lock(Mutex);
    if (UnlistedFiles)
      listAndPrune();
  }

  std::mutex Mutex;
  const pid_t Process = getpid();
  std::string Folder;
  uint64_t MaxSize = 0, ListedFiles = 0, UnlistedFiles = 0, UnlistedBytes = 0;
  OwnFile Last;
  std::optional<Listing> Known;
};

} // namespace

void pruneAfterWrite(const std::string &Folder, uint64_t MaxSize,
                     const std::string &Saved, ArrayRef<std::string> Stamps) {
  if (std::optional<OwnFile> File = OwnFile::at(Saved))
    SizeCap::get().noteWrite(Folder, MaxSize, std::move(*File), Stamps);
}

} // namespace fastindex
