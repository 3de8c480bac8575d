#include "index/ShardWriter.h"
#include "support/RadixSort.h"

using namespace llvm;
using namespace llvm::support::endian;
using namespace fastindex::format;

namespace fastindex {

void ShardWriter::mergeNames(const ScanResult &Scan, size_t Shard) {
  Gathered.clear();
  for (const SectionNames *Names : Scan.InSections)
    append_range(Gathered, Names->shard(Shard));
  NumInSections = Gathered.size();
  for (const NameTable *Names : Scan.Copied)
    append_range(Gathered, Names->shard(Shard));
  Order.resize(Gathered.size());
  for (size_t I = 0; I < Gathered.size(); ++I)
    Order[I] = uint64_t(Gathered[I].Hash) << 32 | I;
  radixSort(Order, [](uint64_t Item) { return Item >> 32; }, OrderScratch);

  auto NameOf = [&](uint64_t Item) -> const StoredName & {
    return Gathered[uint32_t(Item)];
  };
  auto Same = [](const StoredName &A, const StoredName &B) {
    return A.Hash == B.Hash && A.Size == B.Size &&
           (A.Data == B.Data || A.text() == B.text());
  };
  Distinct.clear();
  Merged.resize(Gathered.size());
  for (auto Run = Order.begin(); Run != Order.end();) {
    auto End = Run + 1;
    bool Collides = false;
    for (; End != Order.end() && *End >> 32 == *Run >> 32; ++End)
      Collides |= !Same(NameOf(*Run), NameOf(*End));
    if (Collides)
      std::sort(Run, End, [&](uint64_t A, uint64_t B) {
        // By size first, since reading a text may map its pages again.
        return std::pair(NameOf(A).Size, NameOf(A).text()) <
               std::pair(NameOf(B).Size, NameOf(B).text());
      });
    for (Distinct.push_back(*Run); Run != End; ++Run) {
      if (Collides && !Same(NameOf(Distinct.back()), NameOf(*Run)))
        Distinct.push_back(*Run);
      Merged[uint32_t(*Run)] = Distinct.size() - 1;
    }
  }
}

template <class Visitor>
void ShardWriter::forEachRow(const ScanResult &Scan, size_t Shard,
                             Visitor Visit) {
  ArrayRef<PlacedChunk> Chunks = Scan.Chunks;
  for (size_t I = 0; I < Chunks.size(); ++I) {
    // Each chunk's share is too short for the hardware to prefetch.
    if (I + 8 < Chunks.size())
      __builtin_prefetch(&Chunks[I + 8].Rows->ShardStart[Shard]);
    if (I + 4 < Chunks.size()) {
      ArrayRef<PendingRow> Ahead = Chunks[I + 4].Rows->rowsOf(Shard);
      for (size_t R = 0; R < std::min<size_t>(Ahead.size(), 80); R += 5)
        __builtin_prefetch(&Ahead[R]);
    }
    const uint32_t *Numbers = Merged.data();
    uint64_t Base = Chunks[I].Position;
    for (const PendingRow &Pending : Chunks[I].Rows->rowsOf(Shard))
      Visit(Cells[Numbers[Pending.Name.number()]][size_t(Pending.Name.table())],
            Pending, Base + Pending.Position);
  }
}

Expected<Bytes> ShardWriter::write(const ScanResult &Scan, size_t Shard,
                                   Allocator Allocate) {
  mergeNames(Scan, Shard);
  Cells.assign(Distinct.size(), PerTable());
  forEachRow(Scan, Shard,
             [](uint32_t &Count, const PendingRow &, uint64_t) { ++Count; });

  uint32_t PositionSize = Scan.PositionSize;
  auto RowSize = [=](Table Which) {
    return PositionSize + (hasKey(Which) ? sizeof(U32) : 0);
  };
  auto TablesOf = [](const PerTable &Counts) {
    unsigned Tables = 0;
    for (size_t Which = 0; Which < NumTables; ++Which)
      Tables |= unsigned(Counts[Which] != 0) << Which;
    return Tables;
  };
  // A name that only served as a key has no rows, and is left out.
  uint64_t NumNames = 0, TextSize = 0, RowsSize = 0;
  for (auto [Number, Counts] : zip(Distinct, Cells)) {
    uint64_t Size = 0;
    for (Table Which : AllTables)
      Size += Counts[size_t(Which)] * RowSize(Which) +
              (Counts[size_t(Which)] ? sizeof(U32) : 0);
    if (!Size)
      continue;
    ++NumNames;
    TextSize += Gathered[Number].Size + 1;
    RowsSize += Size - sizeof(U32);
  }
  ShardLayout Layout(NumNames);
  uint64_t Size = Layout.Text + TextSize + RowsSize;
  if (Size > UINT32_MAX)
    return createStringError("a shard is larger than the limit of 4 GiB");
  uint8_t *Out;
  if (Error E = Allocate(Size).moveInto(Out))
    return E;

  write32le(Out, NumNames);
  auto *Hash = reinterpret_cast<U32 *>(Out + ShardLayout::Hashes);
  auto *Entry = reinterpret_cast<NameEntry *>(Out + Layout.Entries);
  uint8_t *TableSets = Out + Layout.Tables;
  uint32_t Text = Layout.Text, Rows = Layout.Text + TextSize;
  Places.assign(NumInSections, 0);
  for (size_t I = 0; I < Distinct.size(); ++I) {
    if (uint32_t Later =
            Distinct[std::min(I + TextLookahead, Distinct.size() - 1)];
        Later >= NumInSections)
      prefetch(Gathered[Later].Data, Gathered[Later].Size);
    const StoredName &Name = Gathered[Distinct[I]];
    unsigned Tables = TablesOf(Cells[I]);
    if (!Tables)
      continue;
    *Hash++ = Name.Hash;
    *Entry++ = {U32(Text), U32(Rows)};
    *TableSets++ = Tables;
    if (Scan.HasRust && Name.Key != Name.Hash &&
        Tables & tableSet(Table::Basenames, Table::Methods))
      Instances.push_back(uint64_t(Name.Key) << 32 | Name.Hash);
    if (Distinct[I] < NumInSections)
      Places[Distinct[I]] = Text;
    else
      copy(Name.text(), Out + Text);
    Text += Name.Size + 1;
    while (Tables) {
      unsigned Which = countr_zero(Tables);
      Tables &= Tables - 1;
      if (Tables)
        write32le(Out + std::exchange(Rows, Rows + sizeof(U32)),
                  Cells[I][Which]);
      Rows += std::exchange(Cells[I][Which], Rows) * RowSize(Table(Which));
    }
  }
  *Entry = {U32(Text), U32(Rows)};
  ArrayRef<uint32_t> Rest = Places;
  for (SectionNames *Names : Scan.InSections) {
    copy(Rest.take_front(Names->shard(Shard).size()), Names->placesOf(Shard));
    Rest = Rest.drop_front(Names->shard(Shard).size());
  }

  forEachRow(Scan, Shard,
             [=](uint32_t &Next, const PendingRow &Pending, uint64_t Position) {
               uint8_t *Row = Out + Next;
               uint32_t Width = RowSize(Pending.Name.table());
               Next += Width;
               // With no branch: a row without a key overwrites it again.
               write32le(Row + Width - sizeof(U32), Pending.Key);
               if (PositionSize == 4)
                 write32le(Row, Position);
               else
                 write64le(Row, Position);
             });
  NamesWritten += NumNames;
  return Bytes(Out, Size);
}

Expected<Bytes> writeDirectory(const ScanResult &Scan, uint64_t NumRows,
                               ArrayRef<ShardWriter> Writers, uint32_t HashMask,
                               Allocator Allocate) {
  std::vector<Span> Spans;
  for (const PlacedChunk &Placed : Scan.Chunks)
    for (const ChunkSpan &Unit : Placed.Rows->Spans) {
      uint64_t Position = Placed.Position + Unit.Position;
      bool Continues = !Spans.empty() &&
                       Spans.back().Skeleton == Unit.Skeleton &&
                       Spans.back().Ref - Spans.back().Position ==
                           Unit.Ref.bits() - Position;
      if (!Continues)
        Spans.push_back(
            {U64(Position), U64(Unit.Ref.bits()), U32(Unit.Skeleton)});
    }
  uint64_t NumNames = 0;
  std::vector<uint64_t> Instances;
  for (const ShardWriter &Writer : Writers) {
    NumNames += Writer.namesWritten();
    append_range(Instances, Writer.instances());
  }
  radixSort(Instances, std::identity());
  Instances.erase(unique(Instances), Instances.end());

  size_t Size = sizeof(Directory) + Spans.size() * sizeof(Span) +
                Instances.size() * sizeof(Instance);
  uint8_t *Out;
  if (Error E = Allocate(Size).moveInto(Out))
    return E;
  *reinterpret_cast<Directory *>(Out) = {U64(NumRows), U64(NumNames),
                                         U64(Spans.size()), U32(HashMask),
                                         U32(Scan.PositionSize)};
  auto *Next = reinterpret_cast<Instance *>(
      copy(Spans, reinterpret_cast<Span *>(Out + sizeof(Directory))));
  for (uint64_t Each : Instances)
    *Next++ = {U32(Each >> 32), U32(Each)};
  return Bytes(Out, Size);
}

} // namespace fastindex
