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

static uint64_t tagOf(const StoredName &Name) {
  return uint64_t(1) << 63 | uint64_t(Name.Size) << 32 | Name.Hash;
}

Expected<NameInfo> NameTable::internCopy(StringRef Text) {
  if (Error E = charge(Text))
    return E;
  if (Error E = reserve(1))
    return E;
  return findOrCopy(
      {Text.data(), uint32_t(Text.size()), format::hashOf(Text, HashMask)});
}

Expected<NameInfo> NameTable::findOrCopy(const StoredName &Name) {
  StringRef Text = Name.text();
  uint32_t Hash = Name.Hash;
  uint64_t Tag = tagOf(Name);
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

static uintptr_t addressOf(const void *P) {
  return reinterpret_cast<uintptr_t>(P);
}

Error NameTable::internByText(ArrayRef<const char *> Strings,
                              NameInfo *Results) {
  Hashed.clear();
  for (uint32_t I : ByText) {
    StringRef Text = Strings[I];
    if (Error E = charge(Text))
      return E;
    Hashed.push_back(
        {Text.data(), uint32_t(Text.size()), format::hashOf(Text, HashMask)});
  }
  if (Error E = reserve(Hashed.size()))
    return E;
  for (size_t H = 0; H < Hashed.size(); ++H) {
    if (H + Lookahead < Hashed.size())
      __builtin_prefetch(&slots()[home(tagOf(Hashed[H + Lookahead]))]);
    if (Error E = findOrCopy(Hashed[H]).moveInto(Results[ByText[H]]))
      return E;
  }
  return Error::success();
}

Error NameTable::internNewAddresses(ArrayRef<const char *> Strings,
                                    NameInfo *Results) {
  if (Error E = reserve(Misses.size()))
    return E;
  for (size_t M = 0; M < Misses.size(); ++M) {
    if (M + Lookahead < Misses.size()) {
      const char *Ahead = Strings[Misses[M + Lookahead]];
      __builtin_prefetch(&slots()[home(addressOf(Ahead))]);
      for (size_t Line = 0; Line < 3; ++Line)
        __builtin_prefetch(Ahead + 64 * Line);
    }
    const char *String = Strings[Misses[M]];
    Slot &Entry = probe(addressOf(String));
    if (!Entry.Tag) {
      StringRef Text = String;
      if (Error E = charge(Text))
        return E;
      if (Error E = add(Entry, addressOf(String), Text,
                        format::hashOf(Text, HashMask)))
        return E;
    }
    Results[Misses[M]] = Entry.Info;
  }
  return Error::success();
}

Error NameTable::intern(ArrayRef<const char *> Strings, Bytes Lasting,
                        NameInfo *Results) {
  if (Error E = reserve(0))
    return E;
  Misses.clear();
  ByText.clear();
  for (size_t I = 0; I < Strings.size(); ++I) {
    if (I + Lookahead < Strings.size() && !Lasting.empty())
      __builtin_prefetch(&slots()[home(addressOf(Strings[I + Lookahead]))]);
    uint64_t Address = addressOf(Strings[I]);
    if (Address - addressOf(Lasting.data()) >= Lasting.size())
      ByText.push_back(I);
    else if (const Slot &Entry = probe(Address); Entry.Tag)
      Results[I] = Entry.Info;
    else
      Misses.push_back(I);
  }
  if (Error E = internNewAddresses(Strings, Results))
    return E;
  return internByText(Strings, Results);
}

} // namespace fastindex
