#include "fastindex/index/Index.h"
#include "fastindex/dwarf/Cursor.h"
#include "index/Format.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace fastindex::format;

namespace fastindex {

static Error malformed() { return createStringError("the index is malformed"); }

template <class T> static ArrayRef<T> arrayOf(Bytes Data) {
  static_assert(alignof(T) == 1);
  return {reinterpret_cast<const T *>(Data.data()), Data.size() / sizeof(T)};
}

static uint64_t instancesAt(uint64_t NumSpans) {
  return sizeof(Directory) + NumSpans * sizeof(Span);
}

/// The fixed-size arrays of one shard.
class Index::ShardView {
public:
  static Expected<ShardView> open(const Index &Owner, size_t Shard) {
    Bytes Data;
    if (Error E = Owner.read(Shard, 0, sizeof(U32)).moveInto(Data))
      return E;
    uint32_t Count = arrayOf<U32>(Data)[0];
    ShardLayout Layout(Count);
    if (Error E = Owner.read(Shard, 0, Layout.Text).moveInto(Data))
      return E;
    return ShardView{
        Owner, Shard,
        arrayOf<U32>(Data.drop_front(ShardLayout::Hashes)).take_front(Count),
        arrayOf<NameEntry>(Data.drop_front(Layout.Entries))
            .take_front(Count + 1ULL),
        Data.drop_front(Layout.Tables)};
  }

  /// The text of names \p Begin to \p End, with their NULs.
  Expected<StringRef> text(size_t Begin, size_t End) const {
    uint32_t From = Entries[Begin].Text, To = Entries[End].Text;
    Bytes Data;
    if (Error E = Owner.read(Shard, From, uint64_t(To) - From).moveInto(Data))
      return E;
    if (Data.empty() || Data.back())
      return malformed();
    return toStringRef(Data);
  }

  Error visit(size_t I, NameVisitor Visit) const {
    Expected<StringRef> Text = text(I, I + 1);
    if (!Text)
      return Text.takeError();
    return Visit({Text->drop_back(), Tables[I], static_cast<uint32_t>(Shard),
                  Entries[I].Rows, Entries[I + 1].Rows});
  }

  const Index &Owner;
  size_t Shard;
  ArrayRef<U32> Hashes;
  ArrayRef<NameEntry> Entries;
  ArrayRef<TableSet> Tables;
};

Expected<std::shared_ptr<const Index>>
Index::create(std::vector<Bytes> Parts,
              std::unique_ptr<const IndexStorage> Storage) {
  assert(Parts.size() == NumParts);
  std::shared_ptr<Index> New(new Index);
  New->Parts = std::move(Parts);
  New->Storage = std::move(Storage);
  Bytes Data;
  if (Error E = New->read(DirectoryPart, 0, sizeof(Directory)).moveInto(Data))
    return E;
  const Directory &Header = arrayOf<Directory>(Data)[0];
  New->NumRows = Header.NumRows;
  New->NumNames = Header.NumNames;
  New->NumSpans = Header.NumSpans;
  New->HashMask = Header.HashMask;
  New->PositionSize = Header.PositionSize;
  if ((New->PositionSize != 4 && New->PositionSize != 8) ||
      New->NumSpans > New->Parts[DirectoryPart].size() / sizeof(Span))
    return malformed();
  uint64_t Size = New->Parts[DirectoryPart].size();
  New->NumInstances =
      (Size - std::min(Size, instancesAt(New->NumSpans))) / sizeof(Instance);
  return New;
}

Expected<Bytes> Index::read(size_t Part, uint64_t Offset, uint64_t Size) const {
  Bytes Data = Parts[Part];
  if (Offset > Data.size() || Size > Data.size() - Offset)
    return malformed();
  if (Error E = Storage->verify(Part, Offset, Size))
    return E;
  return Data.slice(Offset, Size);
}

uint32_t Index::keyOf(StringRef Name) const {
  return format::keyOf(Name, hashOf(Name, HashMask), HashMask);
}

Error Index::forEachNameWithHash(uint32_t Hash, NameVisitor Visit) const {
  Expected<ShardView> Shard = ShardView::open(*this, shardOf(Hash));
  if (!Shard)
    return Shard.takeError();
  ArrayRef<U32> Hashes = Shard->Hashes;
  // Hashes are uniform, so the guess lands within a few cache lines.
  size_t I = uint64_t(Hash << ShardBits) * Hashes.size() >> 32;
  while (I > 0 && Hashes[I - 1] >= Hash)
    --I;
  for (; I < Hashes.size() && Hashes[I] <= Hash; ++I)
    if (Hashes[I] == Hash)
      if (Error E = Shard->visit(I, Visit))
        return E;
  return Error::success();
}

Error Index::forEachInstance(StringRef Base, NameVisitor Visit) const {
  // One at a time, since a cached index is read only where it is needed.
  Instance Each;
  auto Read = [&](uint64_t I) -> Error {
    Expected<Bytes> Data = read(
        DirectoryPart, instancesAt(NumSpans) + I * sizeof(Each), sizeof(Each));
    if (Data)
      Each = arrayOf<Instance>(*Data)[0];
    return Data.takeError();
  };
  uint32_t Key = instanceKeyOf(Base, HashMask);
  uint64_t First = 0;
  for (uint64_t End = NumInstances; First < End;) {
    uint64_t Middle = (First + End) / 2;
    if (Error E = Read(Middle))
      return E;
    if (Each.Key < Key)
      First = Middle + 1;
    else
      End = Middle;
  }
  for (; First < NumInstances; ++First) {
    if (Error E = Read(First); E || Each.Key != Key)
      return E;
    if (Error E = forEachNameWithHash(Each.Hash, Visit))
      return E;
  }
  return Error::success();
}

Expected<IndexedName> Index::find(StringRef Text) const {
  IndexedName Found;
  if (Error E = forEachNameWithHash(hashOf(Text, HashMask),
                                    [&](const IndexedName &Name) {
                                      if (Name.Text == Text)
                                        Found = Name;
                                      return Error::success();
                                    }))
    return E;
  return Found;
}

Error Index::forEachName(size_t Number, TableSet Tables, StringRef Literal,
                         NameVisitor Visit) const {
  Expected<ShardView> Shard = ShardView::open(*this, Number);
  if (!Shard)
    return Shard.takeError();
  size_t Count = Shard->Hashes.size();
  StringRef Text;
  if (Count && !Literal.empty())
    if (Error E = Shard->text(0, Count).moveInto(Text))
      return E;
  uint64_t Base = Shard->Entries[0].Text;
  for (size_t I = 0; I < Count; ++I) {
    if (!Literal.empty()) {
      // One search runs across all the names up to the next hit.
      StringRef Rest = Text.substr(Shard->Entries[I].Text - Base);
      const void *Hit =
          memmem(Rest.data(), Rest.size(), Literal.data(), Literal.size());
      if (!Hit)
        break;
      uint64_t Offset = Base + (static_cast<const char *>(Hit) - Text.data());
      while (I + 1 < Count && Shard->Entries[I + 1].Text <= Offset)
        ++I;
    }
    if (Shard->Tables[I] & Tables)
      if (Error E = Shard->visit(I, Visit))
        return E;
  }
  return Error::success();
}

Error Index::forEachName(TableSet Tables, NameVisitor Visit) const {
  for (size_t Shard = 0; Shard < NumShards; ++Shard)
    if (Error E = forEachName(Shard, Tables, "", Visit))
      return E;
  return Error::success();
}

Error Index::forEachRow(const IndexedName &Name, Table Which,
                        function_ref<void(const Row &)> Visit) const {
  if (!(Name.Tables & tableSet(Which)))
    return Error::success();
  Bytes Data, SpanData;
  if (Error E = read(Name.Shard, Name.RowsBegin,
                     uint64_t(Name.RowsEnd) - Name.RowsBegin)
                    .moveInto(Data))
    return E;
  if (Error E = read(DirectoryPart, sizeof(Directory), NumSpans * sizeof(Span))
                    .moveInto(SpanData))
    return E;

  Cursor In(Data, 0, /*LittleEndian=*/true);
  Bytes Rows;
  for (Table Each : ArrayRef(AllTables).take_front(size_t(Which) + 1)) {
    if (!(Name.Tables & tableSet(Each)))
      continue;
    bool IsLast = Name.Tables >> unsigned(Each) == 1;
    uint64_t RowSize = PositionSize + (hasKey(Each) ? sizeof(U32) : 0);
    Rows = In.bytes(IsLast ? Data.size() - In.offset() : In.u32() * RowSize);
  }
  if (In.failed())
    return malformed();

  ArrayRef<Span> Spans = arrayOf<Span>(SpanData);
  for (Cursor RowIn(Rows, 0, /*LittleEndian=*/true); !RowIn.atEnd();) {
    uint64_t Position = RowIn.sized(PositionSize);
    uint32_t Key = hasKey(Which) ? RowIn.u32() : 0;
    if (RowIn.failed() || Spans.empty())
      return malformed();
    // Positions only rise, so spans that were passed are dropped.
    if (Spans.size() > 1 && Spans[1].Position <= Position) {
      const Span *After =
          partition_point(Spans.drop_front(), [&](const Span &S) {
            return S.Position <= Position;
          });
      Spans = {After - 1, Spans.end()};
    }
    Visit({DieRef(Spans[0].Ref + (Position - Spans[0].Position)),
           Spans[0].Skeleton, Key});
  }
  return Error::success();
}

} // namespace fastindex
