#include "lldb/lines/AddressSearch.h"
#include "fastindex/cache/ObtainRanges.h"
#include "fastindex/support/Progress.h"

using namespace llvm;

namespace fastindex::plugin {

/// Owns all that it uses, so that an unloaded module need not wait for it.
struct AddressSearch::Work {
  Host &Debugger;
  std::shared_ptr<BorrowedObject> Object;
  std::shared_ptr<const Settings> Chosen;
  AddressStatus Status;
  std::unique_ptr<StockAddressMap> Map;

  Error makeMap() {
    Expected<Sections> Data = Object->sections(UnitRangeSections);
    if (!Data)
      return Data.takeError();
    Expected<UnitRangeReader> Reader = UnitRangeReader::create(
        std::move(*Data), Object->info().FirstCodeAddress);
    if (!Reader)
      return Reader.takeError();
    Expected<UnitRanges> Ranges =
        obtainUnitRanges(*Reader, *Chosen, /*Shared=*/false, Status.Cache);
    if (!Ranges)
      return Ranges.takeError();
    Status.Ranges = Ranges->Sorted.size();
    Map = Debugger.makeAddressMap(Ranges->Sorted);
    return Error::success();
  }

  void run() {
    Status.Reason = toString(makeMap());
    Status.From = !Map                     ? Source::Stock
                  : Status.Cache.WasLoaded ? Source::Cache
                                           : Source::Built;
  }
};

const char *AddressSearch::obstacle() const {
  if (!Owner.uses(Feature::AddressMap))
    return "feature address-map is off";
  // In other files LLDB moves the addresses, or trusts `.debug_aranges` alone.
  if (!Object->isElf() || Object->isRelocatable())
    return "it is no linked ELF file";
  return Object->wasCut() ? "the file was cut" : nullptr;
}

void AddressSearch::newWork() {
  Object->borrowSections(UnitRangeSections);
  Pending = std::make_shared<Work>(Owner.host(), Object, Owner.settings());
}

void AddressSearch::startEarly() {
  if (obstacle())
    return;
  newWork();
  Background = Task::start([Wanted = std::weak_ptr(Pending)] {
    std::shared_ptr<Work> Job = Wanted.lock();
    if (Error E = Job ? Job->Object->guarded([&] { Job->run(); })
                      : Error::success()) {
      Job->Map.reset();
      Job->Status = {Source::Stock, toString(std::move(E))};
    }
  });
}

void AddressSearch::provide() {
  Stopwatch Waited;
  std::optional<Task> Started = std::exchange(Background, std::nullopt);
  if (const char *Reason = obstacle()) {
    Status = {Source::Stock, Reason};
    Pending.reset();
    return;
  }
  if (Started && !Started->lost()) {
    Started->finish();
  } else {
    newWork();
    Pending->run();
  }
  std::shared_ptr<Work> Done = std::move(Pending);
  if (Done->Map)
    Done->Map->moveInto(File);
  Status = std::move(Done->Status);
  Status.WaitedSeconds = Waited.seconds();
}

} // namespace fastindex::plugin
