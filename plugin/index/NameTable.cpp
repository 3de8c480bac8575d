#include "index/NameTable.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace fastindex {

/// How many strings ahead memory is asked for.
static constexpr size_t Lookahead = 24;

NameTable::Slot &NameTable::probe(uint64_t Tag) const {
  size_t I = home(Tag);
  while (slots()[I].Tag != Tag && slots()[I].Tag)
    I = (I + 1) & (Capacity - 1);
  return slots()[I];
}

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
  Shift = 64 - Log2_64(Capacity);
  for (const Slot &Entry : Old) {
    if (!Entry.Tag)
      continue;
    size_t I = home(Entry.Tag);
    while (slots()[I].Tag)
      I = (I + 1) & (Capacity - 1);
    slots()[I] = Entry;
  }
  return Error::success();
}

Error NameTable::charge(StringRef Text) {
  TextRead += Text.size();
  if (TextRead > TextLimit || Text.size() >= UINT32_MAX)
    return createStringError("the names are far larger than the debug info");
  return Error::success();
}

Error NameTable::add(Slot &Free, uint64_t Tag, StringRef Text, uint32_t Hash) {
  size_t Shard = format::shardOf(Hash);
  if (Names[Shard].size() == NameId::MaxPerShard)
    return createStringError("too many names");
  Free = {Tag,
          {NameId(Shard, Names[Shard].size()),
           format::keyOf(Text, Hash, HashMask)}};
  Names[Shard].push_back({Text.data(), uint32_t(Text.size()), Hash});
  ++Used;
  return Error::success();
}

Expected<NameInfo> NameTable::internCopy(StringRef Text) {
  if (Error E = charge(Text))
    return E;
  if (Error E = reserve(1))
    return E;
  uint32_t Hash = format::hashOf(Text, HashMask);
  uint64_t Tag = uint64_t(1) << 63 | uint64_t(Text.size()) << 32 | Hash;
  size_t I = home(Tag);
  for (; slots()[I].Tag; I = (I + 1) & (Capacity - 1)) {
    const Slot &Entry = slots()[I];
    NameId Id = Entry.Info.Id;
    if (Entry.Tag == Tag && Names[Id.shard()][Id.number()].text() == Text)
      return Entry.Info;
  }
  uint8_t *Copy;
  if (Error E = Copies.allocate(Text.size()).moveInto(Copy))
    return E;
  copy(Text, Copy);
  if (Error E = add(slots()[I], Tag,
                    {reinterpret_cast<char *>(Copy), Text.size()}, Hash))
    return E;
  return slots()[I].Info;
}

Error NameTable::intern(ArrayRef<const char *> Strings, Bytes Lasting,
                        NameInfo *Results) {
  auto AddressOf = [](const void *P) { return reinterpret_cast<uintptr_t>(P); };
  if (Error E = reserve(0))
    return E;

  Misses.clear();
  for (size_t I = 0; I < Strings.size(); ++I) {
    if (I + Lookahead < Strings.size())
      __builtin_prefetch(&slots()[home(AddressOf(Strings[I + Lookahead]))]);
    const Slot &Entry = probe(AddressOf(Strings[I]));
    if (Entry.Tag)
      Results[I] = Entry.Info;
    else
      Misses.push_back(I);
  }

  if (Error E = reserve(Misses.size()))
    return E;
  for (size_t M = 0; M < Misses.size(); ++M) {
    if (M + Lookahead < Misses.size()) {
      const char *Ahead = Strings[Misses[M + Lookahead]];
      __builtin_prefetch(&slots()[home(AddressOf(Ahead))]);
      for (size_t Line = 0; Line < 3; ++Line)
        __builtin_prefetch(Ahead + 64 * Line);
    }
    size_t I = Misses[M];
    uint64_t Address = AddressOf(Strings[I]);
    if (Address - AddressOf(Lasting.data()) >= Lasting.size()) {
      if (Error E = internCopy(Strings[I]).moveInto(Results[I]))
        return E;
      continue;
    }
    Slot &Entry = probe(Address);
    if (!Entry.Tag) {
      StringRef Text = Strings[I];
      if (Error E = charge(Text))
        return E;
      if (Error E = add(Entry, Address, Text, format::hashOf(Text, HashMask)))
        return E;
    }
    Results[I] = Entry.Info;
  }
  return Error::success();
}

} // namespace fastindex
