#include "index/UnitScanner.h"
#include "index/ObjCName.h"

using namespace llvm;

namespace fastindex {

UnitScanner::UnitScanner(uint32_t HashMask, Progress &Meter)
    : Meter(Meter), TopLevelKey(format::hashOf("", HashMask)), Names(HashMask) {
}

Expected<UnitReader> UnitScanner::open(ScannedFile &File, const Unit &U) {
  const Sections &Data = File.dwarf().sections();
  if (U.Params.OffsetSize == 8 && !File.rules().Dwarf64)
    return Data.error(U.Section, U.Offset, "this LLDB cannot read DWARF64");
  if (U.End > DieRef::MaxOffset)
    return Data.error(U.Section, U.Offset, "beyond LLDB's limit of 1 TiB");
  if (Error E = File.planFor(U, Scratch).moveInto(Plan))
    return E;
  Expected<UnitReader> Reader =
      UnitReader::create(File.dwarf(), U, Plan->Abbrevs);
  if (Reader && Reader->strOffsetSize() > U.Params.OffsetSize &&
      !File.rules().WideStringOffsets)
    return Reader->error(U.Offset,
                         "this LLDB cannot read 64-bit string offsets");
  return Reader;
}

Error UnitScanner::scan(ScannedFile &File, const UnitReader &Reader,
                        Placement Where) {
  const Unit &U = Reader.unit();
  if (ChunkSize + U.size() > UnitReader::MaxSize)
    if (Error E = flush())
      return E;
  if (Error E = Walk.run(Reader, *Plan, Meter))
    return E;
  if (Error E = Resolver.run(File, Reader, *Plan, Walk))
    return E;

  // Strings that overlap could otherwise take quadratic time and memory.
  Names.limitText(Names.textRead() + (16 << 20) + 4 * File.size());
  Interned.resize_for_overwrite(Resolver.strings().size());
  uint64_t Language = Where.Language.value_or(Reader.language());
  Error Failure =
      Names.intern(Resolver.strings(), File.lastingStrings(), Interned.data());
  if (!Failure)
    Failure = addRows(Language == dw::DW_LANG_ObjC ||
                      Language == dw::DW_LANG_ObjC_plus_plus);
  if (Failure)
    return Reader.error(U.Offset, toString(std::move(Failure)));

  Spans.push_back(
      {ChunkSize, DieRef(Where.File, U.Section == SectionKind::Types, U.Offset),
       Where.Skeleton});
  ChunkSize += U.size();
  return Error::success();
}

/// LLDB leaves out a linkage name that repeats the name, but compares only the
/// addresses if it begins with an underscore.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool
UnitScanner::addsLinkageName(const NamedDie &Die) const {
  if (!isText(Die.Linkage))
    return false;
  if (Interned[indexOf(Die.Name)].Key != Interned[indexOf(Die.Linkage)].Key)
    return true;
  const char *Name = Resolver.strings()[indexOf(Die.Name)];
  const char *Linkage = Resolver.strings()[indexOf(Die.Linkage)];
  return Name != Linkage &&
         (Linkage[0] == '_' || std::strcmp(Name, Linkage) != 0);
}

Expected<bool> UnitScanner::addObjCRows(const NamedDie &Die) {
  auto Derived = objCNames(Resolver.strings()[indexOf(Die.Name)]);
  for (const auto &[Which, Text] : Derived) {
    Expected<NameInfo> Name = Names.internCopy(Text);
    if (!Name)
      return Name.takeError();
    Rows.push_back({Name->Id.in(Which), uint32_t(ChunkSize + Die.Offset), 0});
  }
  return !Derived.empty();
}

Error UnitScanner::addRows(bool IsObjC) {
  for (const NamedDie &Die : Resolver.dies()) {
    auto Info = [&](StringSlot Slot) { return Interned[indexOf(Slot)]; };
    auto Add = [&](Table Which, StringSlot Slot, uint32_t Key = 0) {
      Rows.push_back(
          {Info(Slot).Id.in(Which), uint32_t(ChunkSize + Die.Offset), Key});
    };
    switch (Die.Role) {
    case DieRole::Function: {
      bool IsObjCMethod = false, IsMethod = Die.Traits & trait::IsMethod;
      if (LLVM_UNLIKELY(IsObjC))
        if (Error E = addObjCRows(Die).moveInto(IsObjCMethod))
          return E;
      bool HasLinkage = addsLinkageName(Die);
      Add(IsMethod ? Table::Methods : Table::Basenames, Die.Name,
          HasLinkage && !(Die.Traits & trait::ManyLinkageNames)
              ? Info(Die.Linkage).Key
              : 0);
      if (HasLinkage)
        Add(Table::Fullnames, Die.Linkage);
      else if (!IsMethod && !IsObjCMethod && !isText(Die.Linkage))
        Add(Table::Fullnames, Die.Name);
      break;
    }
    case DieRole::Type: {
      uint32_t Key = isText(Die.Parent)               ? Info(Die.Parent).Key
                     : Die.Parent == StringSlot::Null ? TopLevelKey
                                                      : 0;
      if (isText(Die.Name))
        Add(Table::Types, Die.Name, Key);
      if (isText(Die.Linkage))
        Add(Table::Types, Die.Linkage, Key);
      break;
    }
    case DieRole::Namespace:
      Add(Table::Namespaces, Die.Name);
      break;
    case DieRole::Variable:
    case DieRole::Member:
      Add(Table::Globals, Die.Name);
      if (addsLinkageName(Die))
        Add(Table::Globals, Die.Linkage);
      break;
    case DieRole::None:
      break;
    }
  }
  return Error::success();
}

void UnitScanner::seal() {
  Names.seal();
  // Moved from, since assigning an empty list would keep the memory.
  [[maybe_unused]] auto Freed =
      std::tuple(std::move(Walk), std::move(Resolver), std::move(Interned),
                 std::move(Rows));
}

Error UnitScanner::flush() {
  if (Spans.empty())
    return Error::success();
  uint8_t *Memory;
  if (Error E = RowMemory.allocate(Rows.size_in_bytes()).moveInto(Memory))
    return E;
  auto *Sorted = reinterpret_cast<PendingRow *>(Memory);
  Chunk &New = Chunks.emplace_back(
      Chunk{std::exchange(Spans, {}), std::exchange(ChunkSize, 0), Sorted, {}});

  // A counting sort is stable, so each shard's rows stay in DIE order.
  std::array<uint32_t, Index::NumShards> Next = {};
  for (size_t I = 0; I < Rows.size(); ++I) {
    // Stores that are scattered over cold memory would each wait their turn.
    __builtin_prefetch(Sorted + I, /*rw=*/1, /*locality=*/2);
    ++Next[Rows[I].Name.shard()];
  }
  for (size_t Shard = 0; Shard < Index::NumShards; ++Shard)
    New.ShardStart[Shard + 1] =
        New.ShardStart[Shard] +
        std::exchange(Next[Shard], New.ShardStart[Shard]);
  for (const PendingRow &Pending : Rows)
    Sorted[Next[Pending.Name.shard()]++] = Pending;
  Rows.clear();
  return Error::success();
}

} // namespace fastindex
