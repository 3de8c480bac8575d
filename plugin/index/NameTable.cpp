#include "index/NameTable.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace fastindex {

/// How many strings ahead memory is asked for.
static constexpr size_t Lookahead = 24;

Error NameTable::reserve(size_t More) {
  if ((Used + More) * 2 <= Capacity && Capacity)
    return Error::success();
  // Small tables grow faster, to rehash less often.
  size_t NewCapacity = PowerOf2Ceil(
      std::max({(Used + More) * 2, Capacity < (1 << 19) ? Capacity * 4 : 0,
                size_t(64)}));
  std::shared_ptr<uint8_t> Memory;
  if (Error E = allocateBlock(NewCapacity * sizeof(Slot)).moveInto(Memory))
    return E;
  ArrayRef<Slot> Old(slots(), Capacity);
  std::swap(SlotMemory, Memory);
  Capacity = NewCapacity;
  for (const Slot &Entry : Old) {
    if (!Entry.Hash)
      continue;
    size_t I = home(Entry.Hash);
    while (slots()[I].Hash)
      I = (I + 1) & (Capacity - 1);
    slots()[I] = Entry;
  }
  return Error::success();
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Expected<StoredName>
NameTable::hash(StringRef Text) {
  if (Text.size() > TextLeft || Text.size() >= UINT32_MAX)
    return createStringError(TooMuchText);
  TextLeft -= Text.size();
  return StoredName{Text.data(), uint32_t(Text.size()),
                    format::hashOf(Text, HashMask)};
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Expected<uint32_t>
NameTable::findOrCopy(const StoredName &Name) {
  size_t I = home(Name.Hash);
  for (; slots()[I].Hash; I = (I + 1) & (Capacity - 1))
    if (slots()[I].Hash == Name.Hash &&
        textOf(slots()[I].Handle) == Name.text())
      return slots()[I].Handle;
  size_t Shard = format::shardOf(Name.Hash);
  if (Names[Shard].size() == NameId::MaxPerShard)
    return tooManyNames();
  uint8_t *Copy = nullptr;
  if (Error E = Copies.allocate(Name.Size).moveInto(Copy))
    return E;
  copy(Name.text(), Copy);
  uint32_t Handle = Names[Shard].size() * Index::NumShards + Shard;
  slots()[I] = {Name.Hash, Handle};
  Names[Shard].push_back({reinterpret_cast<char *>(Copy), Name.Size, Name.Hash,
                          format::keyOf(Name.text(), Name.Hash, HashMask)});
  ++Used;
  return Handle;
}

Expected<uint32_t> NameTable::intern(StringRef Text) {
  if (Error E = reserve(1))
    return E;
  Expected<StoredName> Name = hash(Text);
  return Name ? findOrCopy(*Name) : Name.takeError();
}

Error NameTable::intern(ArrayRef<const char *> Strings, uint32_t *Handles) {
  if (Error E = reserve(Strings.size()))
    return E;
  Hashed.resize(Strings.size());
  for (auto [String, Name] : zip(Strings, Hashed))
    if (Error E = hash(String).moveInto(Name))
      return E;
  for (size_t I = 0; I < Hashed.size(); ++I) {
    if (I + Lookahead < Hashed.size())
      __builtin_prefetch(&slots()[home(Hashed[I + Lookahead].Hash)]);
    if (Error E = findOrCopy(Hashed[I]).moveInto(Handles[I]))
      return E;
  }
  return Error::success();
}

Error NameTable::seal(ShardCounts &Next) {
  SlotMemory.reset();
  FirstNumber = Next;
  ShardCounts Counts;
  for (auto [Count, Own] : zip(Counts, Names))
    Count = Own.size();
  return takeNumbers(Next, Counts);
}

} // namespace fastindex
