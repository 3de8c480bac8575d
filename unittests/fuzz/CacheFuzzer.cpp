// The cache loader, and the index reader behind it. An input is a cache file.
// It is tried as it is, and again with its checksums made right.

#include "cache/CacheFile.h"
#include "fastindex/index/RowFilter.h"
#include "fuzz/Harness.h"
#include "support/Hash.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace fastindex;
using namespace fastindex::cachefile;

static void reseal(MutableArrayRef<uint8_t> File) {
  Cursor In(File, sizeof(Header), /*LittleEndian=*/true);
  if (In.failed())
    return;
  const auto &Head = *reinterpret_cast<const Header *>(File.data());
  In.skip(Head.ManifestSize);
  std::vector<Bytes> Sealed = {File.take_front(In.offset())};
  uint64_t Checksums = In.offset();
  In.skip(sizeof(uint64_t));
  for (uint64_t Size : Head.PartSizes)
    In.skip(divideCeil(Size, BlockSize) * sizeof(uint64_t));
  for (uint64_t Size : Head.PartSizes)
    for (Bytes Part = In.bytes(Size); !Part.empty();
         Part = Part.drop_front(Sealed.back().size()))
      Sealed.push_back(Part.take_front(BlockSize));
  if (!In.failed())
    for (auto [Number, Block] : enumerate(Sealed))
      support::endian::write64le(&File[Checksums + Number * sizeof(uint64_t)],
                                 hash64(Block));
}

static void readRows(const Index &Names, const IndexedName &Name) {
  fuzz::require(Name.Text.data()[Name.Text.size()] == 0, "a name has its NUL");
  consumeError(Names.find(Name.Text).takeError());
  RowFilter Filters[] = {RowFilter::forFunction("a::b", "b"),
                         RowFilter::forType("a")};
  for (Table Which : AllTables)
    consumeError(Names.forEachRow(Name, Which, [&](const Row &Each) {
      for (RowFilter &Filter : Filters)
        consumeError(Filter.keeps(Names, Each).takeError());
    }));
}

static void load(Bytes File) {
  std::optional<Contents> Loaded =
      expectedToOptional(decode(File, std::make_unique<IndexStorage>()));
  if (!Loaded)
    return;
  const Index &Names = *Loaded->Names;
  for (StringRef Literal : {"", "b"})
    for (size_t Shard = 0; Shard < Index::NumShards; ++Shard)
      consumeError(Names.forEachName(Shard, EveryTable, Literal,
                                     [&](const IndexedName &Name) {
                                       readRows(Names, Name);
                                       return Error::success();
                                     }));
  consumeError(verifyWhole(Names));
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::vector<uint8_t> File(Data, Data + Size);
  load(File);
  reseal(File);
  load(File);
  return 0;
}
