#include "index/SectionNames.h"
#include "fastindex/support/WorkerPool.h"
#include <numeric>

using namespace llvm;

namespace fastindex {

/// How many items ahead memory is asked for.
static constexpr size_t Lookahead = 24;

Expected<SectionNames> SectionNames::create(const Sections &File) {
  SectionNames New(File);
  New.Text = File[SectionKind::Str].take_front(MaxSize);
  New.Pieces.resize(divideCeil(New.Text.size(), PieceSize));
  if (Error E =
          allocateBlock(divideCeil(New.Text.size(), GroupSize) * sizeof(Group))
              .moveInto(New.GroupMemory))
    return E;
  return New;
}

Bytes SectionNames::bytesOf(size_t Piece) const {
  return Text.drop_front(Piece * PieceSize).take_front(PieceSize);
}

MutableArrayRef<SectionNames::Group>
SectionNames::groupsOf(size_t Piece) const {
  return {groups() + Piece * (PieceSize / GroupSize),
          divideCeil(bytesOf(Piece).size(), GroupSize)};
}

void SectionNames::mark(ArrayRef<uint32_t> Offsets) {
  Group *All = groups();
  for (size_t I = 0; I < Offsets.size(); ++I) {
    if (I + Lookahead < Offsets.size())
      __builtin_prefetch(All + Offsets[I + Lookahead] / GroupSize);
    if (Offsets[I] >= MaxSize)
      continue;
    std::atomic_ref Marks(All[Offsets[I] / GroupSize].Marks);
    uint32_t Bit = 1U << Offsets[I] % GroupSize;
    if (!(Marks.load(std::memory_order_relaxed) & Bit))
      Marks.fetch_or(Bit, std::memory_order_relaxed);
  }
}

SmallVector<uint32_t, 0> SectionNames::marksOf(size_t Piece) const {
  SmallVector<uint32_t, 0> Offsets;
  Offsets.resize_for_overwrite(Pieces[Piece].Count + 1);
  uint32_t Base = Piece * PieceSize;
  for (const Group &Each : groupsOf(Piece)) {
    // A group with no name writes too, which spares a branch.
    uint32_t *Out = Offsets.data() + Each.Before, Marks = Each.Marks;
    do
      *Out++ = Base + countr_zero(Marks);
    while (Marks &= Marks - 1);
    Base += GroupSize;
  }
  Offsets.pop_back();
  return Offsets;
}

Error SectionNames::allocate(size_t Count) {
  if (Error E = allocateBlock(Count * (sizeof(StoredName) + sizeof(Entry) +
                                       sizeof(uint32_t)))
                    .moveInto(NameMemory))
    return E;
  Sorted = {reinterpret_cast<StoredName *>(NameMemory.get()), Count};
  Entries = reinterpret_cast<Entry *>(Sorted.end());
  Places = reinterpret_cast<uint32_t *>(Entries + Count);
  return Error::success();
}

/// False if the names take more than what is \p Left.
bool SectionNames::hashPiece(size_t Number, uint32_t HashMask,
                             std::atomic<int64_t> &Left) {
  Piece &Own = Pieces[Number];
  if (!Own.Count)
    return true;
  int64_t Allowed = std::min<int64_t>(Left, UINT32_MAX), Read = 0;
  mapFilePages(bytesOf(Number));
  SmallVector<uint32_t, 0> Offsets = marksOf(Number);
  for (size_t I = 0; I < Offsets.size() && Read <= Allowed; ++I) {
    if (size_t Later = I + TextLookahead; Later + 1 < Offsets.size())
      prefetch(textAt(Offsets[Later]), Offsets[Later + 1] - Offsets[Later]);
    StringRef Name = textAt(Offsets[I]);
    Read += Name.size();
    uint32_t Hash = format::hashOf(Name, HashMask);
    Entries[Own.First + I].Hashed = {Hash, format::keyOf(Name, Hash, HashMask)};
    Places[Own.First + I] = Name.size();
    ++Own.InShard[format::shardOf(Hash)];
  }
  File->release(bytesOf(Number));
  return Read <= Allowed && (Left -= Read) >= 0;
}

/// Requires that InShard says where the piece's names begin in each shard.
void SectionNames::numberPiece(size_t Number) {
  ShardCounts &Next = Pieces[Number].InShard;
  uint32_t I = Pieces[Number].First;
  for (uint32_t Offset : marksOf(Number)) {
    auto [Hash, Key] = Entries[I].Hashed;
    size_t Shard = format::shardOf(Hash);
    uint32_t InShard = Next[Shard]++;
    StoredName *Name = &Sorted[Starts[Shard] + InShard];
    __builtin_prefetch(Name + 4, /*rw=*/1);
    *Name = {textAt(Offset), std::exchange(Places[I], 0), Hash};
    Entries[I++].Info = {NameId(Shard, FirstNumber[Shard] + InShard), Key};
  }
}

Error SectionNames::hash(uint32_t HashMask, uint64_t MaxText, ShardCounts &Next,
                         unsigned Workers, Progress &Meter) {
  parallelFor(Pieces.size(), Workers, [&](size_t I, unsigned) {
    uint32_t Count = 0;
    for (Group &Each : groupsOf(I))
      Each.Before = std::exchange(Count, Count + popcount(Each.Marks));
    Pieces[I].Count = Count;
  });
  uint32_t Count = 0;
  for (Piece &Each : Pieces)
    Each.First = std::exchange(Count, Count + Each.Count);
  if (Error E = allocate(Count))
    return E;

  std::atomic<int64_t> Left = MaxText;
  if (Error E = parallelTry(Pieces.size(), Workers, [&](size_t I, unsigned) {
        return hashPiece(I, HashMask, Left)
                   ? Meter.advance(0)
                   : File->error(SectionKind::Str, 0, TooMuchText);
      }))
    return E;

  ShardCounts Totals = {};
  for (Piece &Each : Pieces)
    for (auto [Total, Own] : zip(Totals, Each.InShard))
      Own = std::exchange(Total, Total + Own);
  std::partial_sum(Totals.begin(), Totals.end(), Starts.begin() + 1);
  FirstNumber = Next;
  if (Error E = takeNumbers(Next, Totals))
    return E;
  parallelFor(Pieces.size(), Workers,
              [&](size_t I, unsigned) { numberPiece(I); });
  return Error::success();
}

void SectionNames::lookUp(ArrayRef<uint32_t> Offsets, NameInfo *Results) const {
  const Group *All = groups();
  // In two steps, so that each can ask for its memory ahead.
  constexpr size_t Batch = 128;
  std::array<const Entry *, Batch> Found;
  for (size_t Begin = 0; Begin < Offsets.size(); Begin += Batch) {
    size_t End = std::min(Begin + Batch, Offsets.size());
    for (size_t I = Begin; I < End; ++I) {
      if (I + Lookahead < Offsets.size())
        __builtin_prefetch(All + Offsets[I + Lookahead] / GroupSize);
      uint32_t Offset = Offsets[I];
      const Entry *&Own = Found[I - Begin] = nullptr;
      if (Offset >= MaxSize)
        continue;
      const Group &In = All[Offset / GroupSize];
      Own = Entries + Pieces[Offset / PieceSize].First + In.Before +
            popcount(In.Marks & ((1U << Offset % GroupSize) - 1));
      __builtin_prefetch(Own);
    }
    for (size_t I = Begin; I < End; ++I)
      if (const Entry *Own = Found[I - Begin])
        Results[I] = Own->Info;
  }
}

void SectionNames::copyText(ArrayRef<MutableArrayRef<uint8_t>> Shards,
                            unsigned Workers) const {
  struct Move {
    uint8_t *To;
    const char *From;
    uint32_t Size;
  };
  parallelFor(Pieces.size(), Workers, [&](size_t Number, unsigned) {
    const Piece &Own = Pieces[Number];
    SmallVector<Move, 0> Moves;
    Moves.reserve(Own.Count);
    for (const Entry &Each : ArrayRef(Entries + Own.First, Own.Count)) {
      size_t Shard = Each.Info.Id.shard();
      size_t I = Starts[Shard] + Each.Info.Id.number() - FirstNumber[Shard];
      if (Places[I])
        Moves.push_back(
            {&Shards[Shard][Places[I]], Sorted[I].Data, Sorted[I].Size});
    }
    if (Moves.empty())
      return;
    mapFilePages(bytesOf(Number));
    for (auto [I, Each] : enumerate(Moves)) {
      const Move &Later = Moves[std::min(I + TextLookahead, Moves.size() - 1)];
      prefetch(Later.From, Later.Size);
      prefetch(Later.To, Later.Size);
      std::memcpy(Each.To, Each.From, Each.Size);
    }
    File->release(bytesOf(Number));
  });
}

} // namespace fastindex
