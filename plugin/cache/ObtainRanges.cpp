#include "fastindex/cache/ObtainRanges.h"
#include "cache/SideFile.h"
#include "support/Hash.h"

using namespace llvm;

namespace fastindex {

/// Raise it with any change that can give a unit other ranges.
static constexpr uint64_t Revision = 1;
/// A byte of the inputs takes about as long as this many of `.debug_info`.
static constexpr uint64_t CostOfByte = 4;

static Digest keyOf(const UnitRangeReader &Reader) {
  std::vector<support::ulittle64_t> Plan = Reader.plan();
  Plan.emplace_back(Revision);
  std::vector<Digest> Digests = {hash128Of(Plan)};
  for (Bytes Each : Reader.inputs())
    Digests.push_back(hash128Of(Each));
  return hash128Of(Digests);
}

static Expected<UnitRanges> readAnew(const UnitRangeReader &Reader) {
  auto Read = std::make_shared<std::vector<UnitRange>>();
  if (Error E = Reader.read().moveInto(*Read))
    return E;
  return UnitRanges{*Read, Read};
}

/// The file does not say how many there are. But what was added to it, or is a
/// hole, is out of order or empty.
static bool looksSorted(const SideFile::Unread &Content) {
  uint64_t Count = Content.size() / sizeof(UnitRange), Low = 0;
  if (Content.size() % sizeof(UnitRange) || Count > UnitRangeReader::MaxRanges)
    return false;
  constexpr uint64_t Samples = 4;
  for (uint64_t I = 1; Count && I <= Samples; ++I) {
    auto Each =
        Content.at<UnitRange>((Count - 1) * I / Samples * sizeof(UnitRange));
    if (!Each || Each->Low < Low || (Each->Low == 0 && Each->Size == 0))
      return false;
    Low = Each->Low;
  }
  return true;
}

/// The sections are a live mapping, so they may no longer be what \p Key was
/// made from. \p Before also tells of a change that has been undone.
static Error checkUnchanged(const UnitRangeReader &Reader, const Digest &Key,
                            const std::optional<FileIdentity> &Before) {
  if (!Before)
    return createStringError("the DWARF is not in a file on disk");
  if (Error E = Before->checkSettled())
    return E;
  if (keyOf(Reader) != Key)
    return createStringError(Before->Path + ": changed while it was read");
  return Before->checkUnchanged();
}

Expected<UnitRanges> obtainUnitRanges(const UnitRangeReader &Reader,
                                      const Settings &Chosen, bool Shared,
                                      CacheOutcome &Outcome) {
  uint64_t Size = 0;
  for (Bytes Each : Reader.inputs())
    Size += Each.size();
  if (!Chosen.Cache || Size * CostOfByte < Chosen.CacheMinSize) {
    Outcome.NoFileBecause =
        Chosen.Cache ? "below cache-min-size" : "the cache is off";
    return readAnew(Reader);
  }

  std::optional<FileIdentity> Before =
      expectedToOptional(FileIdentity::of(Reader.path()));
  Digest Key = keyOf(Reader);
  SideFile File(Chosen, ".adr", Key, Shared);
  UnitRanges Loaded;
  auto Accept = [&](OwnedBytes Content) {
    Loaded = {{reinterpret_cast<const UnitRange *>(Content.Data.data()),
               Content.Data.size() / sizeof(UnitRange)},
              std::move(Content.Owner)};
    return !errorToBool(Reader.checkEmptyUnits(Loaded.Sorted));
  };
  if (File.load(looksSorted, Accept, Outcome))
    return Loaded;
  Expected<UnitRanges> Read = readAnew(Reader);
  if (!Read)
    return Read;
  if (Error E = checkUnchanged(Reader, Key, Before))
    File.withhold(std::move(E), Outcome);
  else
    File.save({{reinterpret_cast<const uint8_t *>(Read->Sorted.data()),
                Read->Sorted.size() * sizeof(UnitRange)},
               Read->Owner},
              {Reader.path()}, Outcome);
  return Read;
}

} // namespace fastindex
