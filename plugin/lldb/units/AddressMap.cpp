#include "lldb/units/AddressMap.h"
#include "fastindex/cache/ObtainRanges.h"
#include "fastindex/support/Progress.h"

using namespace llvm;

namespace fastindex::plugin {

static Error fillMap(HostAddressMap &Map, BorrowedObject &Object,
                     const Settings &Chosen, AddressStatus &Status) {
  Expected<Sections> Data = Object.sections(UnitRangeSections);
  if (!Data)
    return Data.takeError();
  WorkClock::Timer Timer(Object.clock(), WorkClock::Work::AddressMap);
  Expected<UnitRangeReader> Reader =
      UnitRangeReader::create(std::move(*Data), Object.info().FirstCodeAddress);
  if (!Reader)
    return Reader.takeError();
  Expected<UnitRanges> Ranges =
      obtainUnitRanges(*Reader, Chosen, /*Shared=*/false, Status.Cache);
  if (!Ranges)
    return Ranges.takeError();
  Status.Ranges = Ranges->Sorted.size();
  Map.fill(Ranges->Sorted);
  return Error::success();
}

const char *AddressMap::obstacle() const {
  if (!Shared.uses(Feature::AddressMap))
    return "feature address-map is off";
  // In other files LLDB moves the addresses, or trusts `.debug_aranges` alone.
  if (!Object->isElf() || Object->isRelocatable())
    return "it is no linked ELF file";
  return Object->wasCut() ? "the file was cut" : nullptr;
}

std::function<AddressMap::Made()> AddressMap::prepare() {
  Object->borrowSections(UnitRangeSections);
  return [&Units = Shared.Lldb.Units, Object = Object,
          Chosen = Shared.settings()] {
    Made New{{}, Units.newAddressMap()};
    if (Error E = fillMap(*New.Map, *Object, *Chosen, New.Status))
      return Made{{Source::Stock, toString(std::move(E))}};
    New.Status.From =
        New.Status.Cache.WasLoaded ? Source::Cache : Source::Built;
    return New;
  };
}

void AddressMap::startEarly() {
  if (obstacle())
    return;
  Early.emplace([Make = prepare(), Object = Object] {
    Made New;
    if (Error E = Object->guarded([&] { New = Make(); }))
      return Made{{Source::Stock, toString(std::move(E))}};
    return New;
  });
}

void AddressMap::provide() {
  WorkClock::HoldUp Waiting(Object->clock());
  Stopwatch Waited;
  const char *Reason = obstacle();
  Made Done = Reason  ? Made{{Source::Stock, Reason}}
              : Early ? Early->take()
                      : prepare()();
  Early.reset();
  if (Done.Map)
    Shared.Lldb.Units.giveAddressMap(File, *Done.Map);
  Status = std::move(Done.Status);
  Status.WaitedSeconds = Waited.seconds();
}

} // namespace fastindex::plugin
