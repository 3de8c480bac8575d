#include "fastindex/cache/ObtainRanges.h"
#include "cache/SideFile.h"
#include "support/Hash.h"

using namespace llvm;

namespace fastindex {

/// Raise it with any change that can give a unit other ranges.
static constexpr uint64_t Revision = 1;
/// A byte of the inputs takes about as long as this many of `.debug_info`.
static constexpr uint64_t CostOfByte = 4;

static Digest keyOf(const UnitRangeReader &Reader, ArrayRef<Bytes> Inputs) {
  std::vector<support::ulittle64_t> Plan = Reader.plan();
  Plan.emplace_back(Revision);
  std::vector<Digest> Digests = {hash128Of(Plan)};
  for (Bytes Each : Inputs)
    Digests.push_back(hash128Of(Each));
  return hash128Of(Digests);
}

static Expected<UnitRanges> readAnew(const UnitRangeReader &Reader) {
  auto Read = std::make_shared<std::vector<UnitRange>>();
  if (Error E = Reader.read().moveInto(*Read))
    return E;
  return UnitRanges{*Read, Read};
}

Expected<UnitRanges> obtainUnitRanges(const UnitRangeReader &Reader,
                                      const Settings &Chosen, bool Shared,
                                      CacheOutcome &Outcome) {
  std::vector<Bytes> Inputs = Reader.inputs();
  uint64_t Size = 0;
  for (Bytes Each : Inputs)
    Size += Each.size();
  if (!Chosen.Cache || Size * CostOfByte < Chosen.CacheMinSize) {
    Outcome.NoFileBecause =
        Chosen.Cache ? "below cache-min-size" : "the cache is off";
    return readAnew(Reader);
  }

  SideFile File(Chosen, ".adr", keyOf(Reader, Inputs));
  UnitRanges Loaded;
  auto Accept = [&](OwnedBytes Content) {
    Loaded = {{reinterpret_cast<const UnitRange *>(Content.Data.data()),
               Content.Data.size() / sizeof(UnitRange)},
              std::move(Content.Owner)};
    return Content.Data.size() % sizeof(UnitRange) == 0;
  };
  if (File.load(Accept, Outcome))
    return Loaded;
  Expected<UnitRanges> Read = readAnew(Reader);
  if (Read)
    File.save({{reinterpret_cast<const uint8_t *>(Read->Sorted.data()),
                Read->Sorted.size() * sizeof(UnitRange)},
               Read->Owner},
              Shared, Outcome);
  return Read;
}

} // namespace fastindex
