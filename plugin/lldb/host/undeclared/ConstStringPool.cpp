#include "lldb/host/undeclared/ConstStringPool.h"
#include "lldb/host/abi/LoadedImage.h"
#include "lldb/host/access/StandardLibrary.h"
#include "lldb/host/access/debuginfo/Queries.h"
#include "lldb/host/seam/Seam.h"
#include "lldb/host/undeclared/StringMap.h"
#include "support/Chunks.h"
#include "support/LargeVector.h"
#include "llvm/Support/DJB.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

constexpr unsigned NumShards = 256;

uint8_t shardOf(const symbols::Name &Text) {
  uint32_t Hash = seam::layout().Maps == Hashing::ShardsByDjb
                      ? djbHash(Text.text())
                      : Text.Hash;
  return Hash >> 24 ^ Hash >> 16 ^ Hash >> 8 ^ Hash;
}

Word lockOf(Word Pool, unsigned Shard) {
  return Pool + Word(Shard) * seam::layout().PoolShard;
}

PoolMap &mapOf(Word Pool, unsigned Shard) {
  return field<PoolMap>(lockOf(Pool, Shard), seam::layout().PoolMap);
}

/// Our code finds each text where LLDB's has put it.
bool agreesWithUs(Word Pool, unsigned Shard) {
  const PoolMap &Names = mapOf(Pool, Shard);
  constexpr unsigned Enough = 256;
  unsigned Seen = 0, Lost = 0;
  Names.visit([&](StringRef Text) {
    if (++Seen > Enough)
      return;
    symbols::Name Hashed = symbols::Name::of(Text);
    Lost += shardOf(Hashed) != Shard ||
            Names.find(Text, Hashed.Hash) != Text.data();
  });
  return !Lost && Names.hasKnownAllocator();
}

/// \p Known are pooled, and fall into shards far apart.
bool isPool(Word Candidate, ArrayRef<symbols::Name> Known) {
  return all_of(Known,
                [&](const symbols::Name &Each) {
                  return mapOf(Candidate, shardOf(Each)).isPlausible();
                }) &&
         all_of(Known, [&](const symbols::Name &Each) {
           unsigned Shard = shardOf(Each);
           access::ExclusiveLock Lock(lockOf(Candidate, Shard));
           return mapOf(Candidate, Shard).find(Each.text(), Each.Hash) ==
                      Each.Data &&
                  agreesWithUs(Candidate, Shard);
         });
}

} // namespace

Error ConstStringPool::find() {
  // Enough shards for some texts to have collided, which shows how it probes.
  constexpr unsigned Samples = 24;
  std::vector<symbols::Name> Known;
  for (unsigned I = 0; I < Samples; ++I)
    Known.push_back(
        symbols::Name::of(access::intern("probe" + std::to_string(I))));
  for (Word Each : LoadedImage::lldb().globalPointers())
    if (isPool(Each, Known)) {
      Address = Each;
      return Error::success();
    }
  return createStringError("LLDB pools its strings in another way");
}

Expected<uint8_t *> ConstStringPool::allocate(size_t Size) {
  std::lock_guard Lock(Mutex);
  OwnBytes += Size;
  return Storage.allocate(Size);
}

Error ConstStringPool::internShard(unsigned Shard, ArrayRef<Item> Items,
                                   MutableArrayRef<const char *> Pooled) {
  PoolMap &Names = mapOf(Address, Shard);
  access::ExclusiveLock Lock(lockOf(Address, Shard));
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
    Size += PoolMap::entrySize(Each.Size);
  }
  Expected<uint8_t *> Room = allocate(Size);
  if (!Room)
    return Room.takeError();
  Names.reserve(New.size());
  Names.countStorage(Size);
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

Error ConstStringPool::internAll(ArrayRef<symbols::Name> Texts,
                                 MutableArrayRef<const char *> Pooled) {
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
  std::vector<Item> Items = largeVector<Item>(Starts.back());
  Runs.forEachItem([&](size_t I) {
    if (const symbols::Name &Text = Texts[I]; Text.Data)
      Items[Places[I / Chunks::Size][Shards[I]]++] = {
          Text.Data, Text.Size, uint32_t(Text.Hash), uint32_t(I)};
  });

  return parallelTry(
      NumShards, Runs.workers(), [&](size_t Shard, unsigned) -> Error {
        auto Own = ArrayRef(Items).slice(Starts[Shard],
                                         Starts[Shard + 1] - Starts[Shard]);
        return Own.empty() ? Error::success() : internShard(Shard, Own, Pooled);
      });
}

} // namespace fastindex::plugin
