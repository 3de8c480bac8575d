#include "lldb/host/undeclared/StringMap.h"
#include "lldb/host/seam/Seam.h"

using namespace llvm;

namespace fastindex::plugin {

/// What follows the last bucket, to stop an iterator.
static constexpr Word EndMark = 2;

static bool isLinear() {
  static const bool Known = seam::layout().Maps == Hashing::Linear;
  return Known;
}

template <class Test>
static unsigned probe(uint32_t Hash, unsigned Buckets, Test IsIt) {
  unsigned Growth = !isLinear();
  for (unsigned At = Hash, Step = 1;; At += Step, Step += Growth)
    if (IsIt(At & (Buckets - 1)))
      return At & (Buckets - 1);
}

bool PoolMap::isPlausible() const {
  return isReadable(this, sizeof(*this) - sizeof(BytesUsed)) &&
         (isLinear() ? Tombstones == sizeof(Entry)
                     : Tombstones == 0 && ItemSize == sizeof(Entry)) &&
         isPowerOf2_32(Buckets) && Items < Buckets &&
         wordAt(asWord(Table), Buckets) == EndMark;
}

bool PoolMap::hasKnownAllocator() const {
  size_t Sum = 0;
  visit([&](StringRef Text) { Sum += sizeof(Entry) + Text.size() + 1; });
  return Next <= End && !Slabs.empty() && Slabs.size() <= Slabs.capacity() &&
         CustomSlabs.size() <= CustomSlabs.capacity() &&
         (isLinear() || BytesUsed == Sum);
}

void PoolMap::countStorage(size_t Size) {
  // The pool is never destroyed, so a slab is only ever asked for its size.
  if (CustomSlabs.empty() || CustomSlabs.back().first)
    CustomSlabs.emplace_back();
  CustomSlabs.back().second += Size;
}

void PoolMap::visit(function_ref<void(StringRef)> Visit) const {
  for (const Entry *Each : ArrayRef(Table, Buckets))
    if (Each)
      Visit(Each->getKey());
}

unsigned PoolMap::bucketFor(StringRef Text, uint32_t Hash) const {
  return probe(Hash, Buckets, [&](unsigned At) {
    return !Table[At] || (hashes()[At] == Hash && Table[At]->getKey() == Text);
  });
}

const char *PoolMap::find(StringRef Text, uint32_t Hash) const {
  const Entry *Found = Buckets ? Table[bucketFor(Text, Hash)] : nullptr;
  return Found ? Found->getKeyData() : nullptr;
}

void PoolMap::reserve(size_t More) {
  // LLVM keeps a quarter of the buckets free.
  size_t Wanted =
      std::max<size_t>(PowerOf2Ceil(divideCeil((Items + More) * 4, 3)), 16);
  if (Wanted <= Buckets)
    return;
  ArrayRef<Entry *> Old(Table, Buckets);
  const uint32_t *OldHashes = Table ? hashes() : nullptr;
  Buckets = Wanted;
  Table = static_cast<Entry **>(
      safe_calloc(Wanted + 1, sizeof(Entry *) + sizeof(uint32_t)));
  Table[Buckets] = asPointer<Entry>(EndMark);
  for (unsigned From = 0; From < Old.size(); ++From) {
    if (!Old[From])
      continue;
    uint32_t Hash = OldHashes[From];
    unsigned To = probe(Hash, Buckets, [&](unsigned At) { return !Table[At]; });
    Table[To] = Old[From];
    hashes()[To] = Hash;
  }
  std::free(const_cast<void *>(static_cast<const void *>(Old.data())));
}

const char *PoolMap::add(StringRef Text, uint32_t Hash, uint8_t *&Storage) {
  unsigned At = bucketFor(Text, Hash);
  if (!Table[At]) {
    Table[At] = new (Storage) Entry(Text.size(), nullptr);
    hashes()[At] = Hash;
    copy(Text, Storage + sizeof(Entry));
    Storage += entrySize(Text.size());
    ++Items;
    if (!isLinear())
      BytesUsed += sizeof(Entry) + Text.size() + 1;
  }
  return Table[At]->getKeyData();
}

} // namespace fastindex::plugin
