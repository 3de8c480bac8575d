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
  New.Pieces = std::vector<Piece>(divideCeil(New.Text.size(), PieceSize));
  New.Blocks.resize(divideCeil(New.Text.size(), BlockSize));
  size_t Words = divideCeil(New.Text.size(), WordSize);
  if (Error E = allocateBlock(Words * (sizeof(*Marks) + sizeof(*Before)))
                    .moveInto(New.MarkMemory))
    return E;
  New.Marks = reinterpret_cast<uint64_t *>(New.MarkMemory.get());
  New.Before = reinterpret_cast<uint16_t *>(New.Marks + Words);
  return New;
}

Bytes SectionNames::bytesOf(size_t Piece) const {
  return Text.drop_front(Piece * PieceSize).take_front(PieceSize);
}

void SectionNames::mark(ArrayRef<uint32_t> Offsets) {
  uint64_t *All = Marks;
  for (size_t I = 0; I < Offsets.size(); ++I) {
    if (I + Lookahead < Offsets.size())
      __builtin_prefetch(All + Offsets[I + Lookahead] / WordSize);
    if (Offsets[I] >= MaxSize)
      continue;
    std::atomic_ref Word(All[Offsets[I] / WordSize]);
    uint64_t Bit = uint64_t(1) << Offsets[I] % WordSize;
    if (!(Word.load(std::memory_order_relaxed) & Bit))
      Word.fetch_or(Bit, std::memory_order_relaxed);
  }
}

void SectionNames::countPiece(size_t Number) {
  constexpr size_t WordsInBlock = BlockSize / WordSize;
  uint32_t Count = 0, BeforeBlock = 0;
  for (size_t Word : wordsOf(Number)) {
    if (Word % WordsInBlock == 0)
      Blocks[Word / WordsInBlock] = BeforeBlock = Count;
    Before[Word] = Count - BeforeBlock;
    Count += popcount(Marks[Word]);
  }
  Pieces[Number].Count = Count;
}

SmallVector<uint32_t, 0> SectionNames::marksOf(size_t Piece) const {
  SmallVector<uint32_t, 0> Offsets;
  Offsets.resize_for_overwrite(Pieces[Piece].Count + 1);
  for (size_t Word : wordsOf(Piece)) {
    // A word with no name writes too, which spares a branch.
    uint32_t *Out = Offsets.data() + beforeInPiece(Word);
    uint64_t Bits = Marks[Word];
    do
      *Out++ = Word * WordSize + countr_zero(Bits);
    while (Bits &= Bits - 1);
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
  File.release(bytesOf(Number));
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
    *Name = {textAt(Offset), std::exchange(Places[I], 0), Hash, Key};
    Entries[I++].Info = {NameId(Shard, FirstNumber[Shard] + InShard), Key};
  }
}

Error SectionNames::hash(uint32_t HashMask, uint64_t MaxText, ShardCounts &Next,
                         unsigned Workers, Progress &Meter) {
  parallelFor(Pieces.size(), Workers,
              [&](size_t I, unsigned) { countPiece(I); });
  uint32_t Count = 0;
  for (Piece &Each : Pieces)
    Each.First = std::exchange(Count, Count + Each.Count);
  if (Error E = allocate(Count))
    return E;

  std::atomic<int64_t> Left = MaxText;
  if (Error E = parallelTry(Pieces.size(), Workers, [&](size_t I, unsigned) {
        return hashPiece(I, HashMask, Left)
                   ? Meter.advance(0)
                   : File.error(SectionKind::Str, 0, TooMuchText);
      }))
    return E;

  TextSize = MaxText - Left;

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
  // In two steps, so that each can ask for its memory ahead.
  constexpr size_t Batch = 128;
  std::array<const Entry *, Batch> Found;
  for (size_t Begin = 0; Begin < Offsets.size(); Begin += Batch) {
    size_t End = std::min(Begin + Batch, Offsets.size());
    for (size_t I = Begin; I < End; ++I) {
      if (I + Lookahead < Offsets.size()) {
        __builtin_prefetch(Marks + Offsets[I + Lookahead] / WordSize);
        __builtin_prefetch(Before + Offsets[I + Lookahead] / WordSize);
      }
      uint32_t Offset = Offsets[I];
      const Entry *&Own = Found[I - Begin] = nullptr;
      if (Offset >= MaxSize)
        continue;
      size_t Word = Offset / WordSize;
      Own =
          Entries + Pieces[Offset / PieceSize].First + beforeInPiece(Word) +
          popcount(Marks[Word] & maskTrailingOnes<uint64_t>(Offset % WordSize));
      __builtin_prefetch(Own);
    }
    for (size_t I = Begin; I < End; ++I)
      if (const Entry *Own = Found[I - Begin])
        Results[I] = Own->Info;
  }
}

const StoredName *SectionNames::nameFor(size_t Shard, uint32_t Place) const {
  const uint32_t *End = Places + Starts[Shard + 1];
  const uint32_t *Found =
      std::find<const uint32_t *>(Places + Starts[Shard], End, Place);
  return Found == End ? nullptr : &Sorted[Found - Places];
}

void SectionNames::restartInChild() {
  TrustsFirstByte = false;
  for (Piece &Each : Pieces)
    std::construct_at(&Each.Copying);
}

void SectionNames::copyName(const StoredName &Name, uint8_t *To) {
  std::lock_guard Lock(Pieces[(Name.Data - textAt(0)) / PieceSize].Copying);
  if (!*To)
    copy(Name.text(), To);
}

void SectionNames::copyText(ArrayRef<uint8_t *> Shards, unsigned Workers) {
  struct Move {
    uint8_t *To;
    const char *From;
    uint32_t Size;
  };
  parallelFor(Pieces.size(), Workers, [&](size_t Number, unsigned) {
    Piece &Own = Pieces[Number];
    SmallVector<Move, 0> Moves;
    Moves.reserve(Own.Count);
    for (const Entry &Each : ArrayRef(Entries + Own.First, Own.Count)) {
      size_t Shard = Each.Info.Id.shard();
      size_t I = Starts[Shard] + Each.Info.Id.number() - FirstNumber[Shard];
      if (Places[I])
        Moves.push_back(
            {Shards[Shard] + Places[I], Sorted[I].Data, Sorted[I].Size});
    }
    if (Moves.empty())
      return;
    mapFilePages(bytesOf(Number));
    std::unique_lock Lock(Own.Copying);
    for (auto [I, Each] : enumerate(Moves)) {
      const Move &Later = Moves[std::min(I + TextLookahead, Moves.size() - 1)];
      prefetch(Later.From, Later.Size);
      prefetch(Later.To, Later.Size);
      if (!TrustsFirstByte || !*Each.To)
        std::memcpy(Each.To, Each.From, Each.Size);
    }
    Lock.unlock();
    File.release(bytesOf(Number));
  });
}

} // namespace fastindex
