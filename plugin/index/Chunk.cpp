#include "index/Chunk.h"

using namespace llvm;

namespace fastindex {

static_assert(sizeof(ScannedRow) == sizeof(PendingRow));

static StringRef textOf(const Chunk &In, uint32_t Number) {
  uint32_t String = In.Strings[Number];
  return String < SectionNames::MaxSize
             ? In.InSection->textAt(String)
             : In.Copied->textOf(String - SectionNames::MaxSize);
}

/// LLDB leaves out a linkage name that repeats the name, but compares only the
/// addresses if it begins with an underscore. The scan has compared those.
static bool repeats(StringRef Linkage, StringRef Name) {
  return !Linkage.starts_with("_") && Linkage == Name;
}

void ChunkSorter::sort(Chunk &Rows, uint32_t HashMask) {
  Names.resize_for_overwrite(Rows.Strings.size());
  if (Rows.InSection)
    Rows.InSection->lookUp(Rows.Strings, Names.data());
  for (size_t I = ScannedRow::FirstString; I < Names.size(); ++I)
    if (Rows.Strings[I] >= SectionNames::MaxSize)
      Names[I] = Rows.Copied->infoOf(Rows.Strings[I] - SectionNames::MaxSize);
  Names[ScannedRow::NoKey].Key = 0;
  Names[ScannedRow::TopLevelKey].Key = format::hashOf("", HashMask);

  Named.resize_for_overwrite(Rows.NumScanned);
  PendingRow *Out = Named.data();
  ShardCounts Next = {};
  uint32_t Previous = ScannedRow::NoKey;
  for (ScannedRow Row :
       ArrayRef(static_cast<ScannedRow *>(Rows.Rows), Rows.NumScanned)) {
    NameInfo Name = Names[Row.Name];
    if (LLVM_UNLIKELY((Name.Key == Names[Previous].Key) & Row.IsLinkageName) &&
        repeats(textOf(Rows, Row.Name), textOf(Rows, Previous))) {
      Out[-1].Key = 0;
      continue;
    }
    Previous = Row.Name;
    *Out++ = {Name.Id.in(Table(Row.Which)), Row.Position, Names[Row.Key].Key};
    ++Next[Name.Id.shard()];
  }

  // A counting sort is stable, so each shard's rows stay in DIE order.
  for (size_t Shard = 0; Shard < Index::NumShards; ++Shard)
    Rows.ShardStart[Shard + 1] =
        Rows.ShardStart[Shard] +
        std::exchange(Next[Shard], Rows.ShardStart[Shard]);
  auto *Sorted = static_cast<PendingRow *>(Rows.Rows);
  for (const PendingRow &Row : ArrayRef(Named.data(), Out))
    new (Sorted + Next[Row.Name.shard()]++) PendingRow(Row);
}

} // namespace fastindex
