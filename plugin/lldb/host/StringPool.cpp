#include "lldb/host/StringPool.h"
#include "lldb/API/SBDebugger.h"
#include "lldb/host/Sdk.h"
#include "lldb/host/Seam.h"
#include "support/Chunks.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/DJB.h"
#include <dlfcn.h>
#include <shared_mutex>

using namespace llvm;

namespace fastindex::plugin {
namespace {

constexpr unsigned NumShards = 256;
using Entry = StringMapEntry<const char *>;

uint8_t shardOf(const symbols::Name &Text) {
  uint32_t Hash = seam::layout().Maps == Hashing::ShardsByDjb
                      ? djbHash(Text.text())
                      : Text.Hash;
  return Hash >> 24 ^ Hash >> 16 ^ Hash >> 8 ^ Hash;
}

/// The methods of `StringMapImpl` in LLDB's LLVM. Null if ours do the same.
struct {
  int (*FindKey)(const void *, StringRef, uint32_t);
  unsigned (*LookupBucketFor)(void *, StringRef, uint32_t);
  unsigned (*RehashTable)(void *, unsigned);
} Theirs;

template <class Function> bool findMethod(Function &Into, const char *Symbol) {
  Into = reinterpret_cast<Function>(dlsym(lldbLibrary(), Symbol));
  return Into;
}

size_t entrySize(size_t Text) { return alignTo(sizeof(Entry) + Text + 1, 8); }

/// One of LLDB's maps.
struct Map : StringMapImpl {
  static Map &of(Word Pool, unsigned Shard) {
    const Layout &Assumed = seam::layout();
    return *asPointer<Map>(Pool + Word(Shard) * Assumed.PoolShard +
                           Assumed.PoolMap);
  }

  const char *find(StringRef Text, uint32_t Hash) const {
    int Bucket =
        Theirs.FindKey ? Theirs.FindKey(this, Text, Hash) : FindKey(Text, Hash);
    return Bucket < 0 ? nullptr : keyIn(Bucket);
  }

  /// Takes from \p Room if the text is new.
  const char *add(StringRef Text, uint32_t Hash, uint8_t *&Room) {
    unsigned Bucket = Theirs.LookupBucketFor
                          ? Theirs.LookupBucketFor(this, Text, Hash)
                          : LookupBucketFor(Text, Hash);
    if (TheTable[Bucket])
      return keyIn(Bucket);
    TheTable[Bucket] = new (Room) Entry(Text.size(), nullptr);
    copy(Text, Room + sizeof(Entry));
    Room += entrySize(Text.size());
    ++NumItems;
    return keyIn(Theirs.RehashTable ? Theirs.RehashTable(this, Bucket)
                                    : RehashTable(Bucket));
  }

  const char *keyIn(unsigned Bucket) const {
    return static_cast<Entry *>(TheTable[Bucket])->getKeyData();
  }

  bool isPlausible() const {
    // A map without tombstones has the size in their place.
    return isReadable(this, sizeof(*this)) &&
           (seam::layout().Maps == Hashing::Linear
                ? NumTombstones == sizeof(Entry)
                : NumTombstones == 0 && ItemSize == sizeof(Entry)) &&
           isPowerOf2_32(NumBuckets) && NumItems < NumBuckets &&
           isReadable(TheTable, sizeof(*TheTable));
  }
  bool holds(const char *Pooled) const {
    return is_contained(ArrayRef(TheTable, NumBuckets),
                        &Entry::GetStringMapEntryFromKeyData(Pooled));
  }
  /// Our code finds each entry where LLDB's has put it.
  bool agreesWithUs(unsigned Shard) const {
    constexpr unsigned Enough = 256;
    return all_of(seq(std::min(NumBuckets, Enough)), [&](unsigned Bucket) {
      if (!TheTable[Bucket])
        return true;
      StringRef Text = static_cast<Entry *>(TheTable[Bucket])->getKey();
      symbols::Name Hashed = symbols::Name::of(Text);
      return shardOf(Hashed) == Shard && find(Text, Hashed.Hash) == Text.data();
    });
  }
};

std::shared_mutex &lockOf(Word Pool, unsigned Shard) {
  return *asPointer<std::shared_mutex>(Pool +
                                       Word(Shard) * seam::layout().PoolShard);
}

bool isPool(Word Candidate) {
  if (Candidate % alignof(std::max_align_t))
    return false;
  // They fall into shards far apart.
  return all_of(ArrayRef<StringRef>{"probe", "probe_function", "probe_global"},
                [&](StringRef Text) {
                  const char *Pooled = sdk::intern(Text);
                  unsigned Shard = shardOf(symbols::Name::of(Text));
                  const Map &Names = Map::of(Candidate, Shard);
                  if (!Names.isPlausible())
                    return false;
                  std::shared_lock Lock(lockOf(Candidate, Shard));
                  return Names.holds(Pooled) && Names.agreesWithUs(Shard);
                });
}

} // namespace

Error StringPool::find() {
  if (seam::layout().Maps == Hashing::Linear &&
      !(findMethod(Theirs.FindKey,
                   "_ZNK4llvm13StringMapImpl7FindKeyENS_9StringRefEj") &&
        findMethod(
            Theirs.LookupBucketFor,
            "_ZN4llvm13StringMapImpl15LookupBucketForENS_9StringRefEj") &&
        findMethod(Theirs.RehashTable,
                   "_ZN4llvm13StringMapImpl11RehashTableEj")))
    return createStringError("LLDB's LLVM does not export its string map");
  // The pointer lies beside the `once_flag` that guards it.
  constexpr uint32_t OnceDone = 2;
  ArrayRef<Word> Words = zeroedDataOf(
      reinterpret_cast<const void *>(&lldb::SBDebugger::GetVersionString));
  auto HasFlag = [](Word Pair) {
    return uint32_t(Pair) == OnceDone || Pair >> 32 == OnceDone;
  };
  for (size_t I = 1; I + 1 < Words.size() && !Address; ++I)
    if (Words[I] > OnceDone &&
        (HasFlag(Words[I - 1]) || HasFlag(Words[I + 1])) && isPool(Words[I]))
      Address = Words[I];
  return Address ? Error::success()
                 : createStringError("LLDB pools its strings in another way");
}

Expected<uint8_t *> StringPool::allocate(size_t Size) {
  std::lock_guard Lock(Mutex);
  OwnBytes += Size;
  return Storage.allocate(Size);
}

Error StringPool::internShard(unsigned Shard, ArrayRef<Item> Items,
                              MutableArrayRef<const char *> Pooled) {
  Map &Names = Map::of(Address, Shard);
  std::lock_guard Lock(lockOf(Address, Shard));
  // A program that is loaded again has few new names, and must take no room.
  std::vector<Item> New;
  New.reserve(Items.size());
  size_t Size = 0;
  for (const Item &Each : Items) {
    if (const char *Known = Names.find({Each.Data, Each.Size}, Each.Hash)) {
      Pooled[Each.Place] = Known;
      continue;
    }
    New.push_back(Each);
    Size += entrySize(Each.Size);
  }
  Expected<uint8_t *> Room = allocate(Size);
  if (!Room)
    return Room.takeError();
  constexpr size_t Ahead = 8, CacheLine = 64;
  for (auto [I, Each] : enumerate(New)) {
    // The names of a shard lie all over the string table.
    const Item &Later = New[std::min(I + Ahead, New.size() - 1)];
    for (size_t At = 0; At < Later.Size + CacheLine; At += CacheLine)
      __builtin_prefetch(Later.Data + At);
    __builtin_prefetch(&Pooled[Later.Place]);
    Pooled[Each.Place] = Names.add({Each.Data, Each.Size}, Each.Hash, *Room);
  }
  return Error::success();
}

Expected<std::vector<const char *>>
StringPool::internAll(ArrayRef<symbols::Name> Texts) {
  Chunks Runs(Texts.size());
  std::vector<std::array<uint32_t, NumShards>> Places(Runs.count());
  std::vector<uint8_t> Shards(Texts.size());
  Runs.forEachItem([&](size_t I) {
    if (Texts[I].Data)
      ++Places[I / Chunks::Size][Shards[I] = shardOf(Texts[I])];
  });
  std::array<uint32_t, NumShards + 1> Starts = {};
  for (unsigned Shard = 0; Shard < NumShards; ++Shard) {
    uint32_t &End = Starts[Shard + 1] = Starts[Shard];
    for (auto &OfRun : Places)
      OfRun[Shard] = std::exchange(End, End + OfRun[Shard]);
  }
  std::vector<Item> Items(Starts.back());
  Runs.forEachItem([&](size_t I) {
    if (const symbols::Name &Text = Texts[I]; Text.Data)
      Items[Places[I / Chunks::Size][Shards[I]]++] = {
          Text.Data, Text.Size, uint32_t(Text.Hash), uint32_t(I)};
  });

  std::vector<const char *> Pooled(Texts.size());
  if (Error E = parallelTry(
          NumShards, Runs.workers(), [&](size_t Shard, unsigned) -> Error {
            auto Own = ArrayRef(Items).slice(Starts[Shard],
                                             Starts[Shard + 1] - Starts[Shard]);
            return Own.empty() ? Error::success()
                               : internShard(Shard, Own, Pooled);
          }))
    return E;
  return Pooled;
}

} // namespace fastindex::plugin
