#include "lldb/units/DieTables.h"
#include "fastindex/dwarf/UnitReader.h"
#include "fastindex/support/WorkerPool.h"
#include "lldb/units/DieFlattener.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace fastindex::plugin {

/// LLDB reads a smaller unit in less time than we take to begin.
static constexpr uint64_t FromUnitSize = 2 << 10;
/// Of DWARF: the least that is worth waking a worker for.
static constexpr uint64_t ParallelFromSize = 256 << 10;

static std::vector<HostDie> tableOf(const UnitTable &File, uint32_t Number,
                                    DieFlattener &With) {
  const Unit &U = File.units()[Number];
  if (errorToBool(UnitReader::checkSize(File, U)))
    return {};
  Bytes Content = File.sections()[U.Section].slice(U.Offset, U.size());
  mapFilePages(Content);
  std::vector<HostDie> Dies = With.flatten(File, U);
  File.sections().release(Content);
  return Dies;
}

/// The tables that are made in the background. Owns all that it uses, so that
/// an unloaded module need not wait for it.
struct DieTables::Shelf {
  enum State : uint8_t { Waiting, Making, Ready, Void };
  struct Slot {
    std::atomic<State> Is = Waiting;
    std::vector<HostDie> Dies;
  };

  std::shared_ptr<const UnitTable> Units;
  std::shared_ptr<BorrowedObject> Object;
  std::vector<Slot> Slots{Units->units().size()};
  std::atomic<size_t> Made = 0;
  std::atomic<bool> IsCancelled = false;
  /// Made, at the last hand-over.
  size_t Seen = 0;

  void fill(ArrayRef<uint32_t> Numbers, unsigned Workers) {
    std::vector<DieFlattener> Flatteners(Workers);
    parallelFor(Numbers.size(), Workers, [&](size_t Item, unsigned Worker) {
      uint32_t I = Numbers[Item];
      Slot &Own = Slots[I];
      State Expected = Waiting;
      if (IsCancelled || !Own.Is.compare_exchange_strong(Expected, Making))
        return;
      Expected = Making;
      WorkClock::Timer Timer(Object->clock(), WorkClock::Work::DieTables);

      if (errorToBool(Object->guarded(
              [&] { Own.Dies = tableOf(*Units, I, Flatteners[Worker]); })))
        IsCancelled = true;
      else if (Own.Is.compare_exchange_strong(Expected, Ready))
        ++Made;
      else
        Own.Dies = {};
    });
  }
};

DieTables::~DieTables() {
  if (!Ahead)
    return;
  Ahead->IsCancelled = true;
  Shared.returnReadAhead(AheadSize);
}

bool DieTables::open() {
  // Reading a unit of a relocatable file may need the module's mutex after all.
  if (!Shared.uses(Feature::DieTables) || Object->isRelocatable() ||
      !Object->isElf() || !Shared.Lldb.Workers.admitsWorkers(File))
    return false;
  if (std::exchange(HasTried, true) || Object->wasCut())
    return Units != nullptr;
  constexpr SectionKind Needed[] = {SectionKind::Info, SectionKind::Types,
                                    SectionKind::Abbrev};
  Object->borrowSections(Needed);
  if (std::optional<Sections> Data =
          expectedToOptional(Object->sections(Needed)))
    Units = expectedToOptional(UnitTable::create(std::move(*Data)))
                .value_or(nullptr);
  if (!Units || Units->units().size() != Shared.Lldb.Units.countUnits(File)) {
    Units.reset();
    return false;
  }
  for (const Unit &U : Units->units())
    IsSettled.push_back(U.size() < FromUnitSize);
  return true;
}

void DieTables::give(uint32_t Unit, std::vector<HostDie> Dies) {
  if (Dies.empty() || Shared.Lldb.Units.hasDies(File, Unit))
    return;
  Shared.Lldb.Units.giveDies(File, Unit, std::move(Dies));
  Given.push_back(Unit);
}

std::vector<uint32_t> DieTables::unitsOf(ArrayRef<HostRow> Rows) {
  std::vector<uint32_t> Numbers;
  for (const HostRow &Row : Rows) {
    DieRef Ref = Row.Ref.ours();
    if (Ref.file() || Ref.inTypes() || !open())
      continue;
    if (const Unit *In = Units->unitContaining(Ref.offset()))
      Numbers.push_back(Units->indexOf(*In));
  }
  return Numbers;
}

bool DieTables::isToMake(uint32_t Unit) {
  return !IsSettled[Unit] && !Shared.Lldb.Units.hasDies(File, Unit);
}

void DieTables::provide(ArrayRef<HostRow> Rows) { provide(unitsOf(Rows)); }

bool DieTables::expect(ArrayRef<HostRow> Rows) {
  std::vector<uint32_t> Numbers = unitsOf(Rows);
  Numbers.erase(unique(Numbers), Numbers.end());
  erase_if(Numbers, [&](uint32_t Each) { return !isToMake(Each); });
  uint64_t Size = 0;
  for (uint32_t Each : Numbers)
    Size += Units->units()[Each].size();
  if (Size < ParallelFromSize || threadLimit() == 1 || Object->wasCut())
    return false;
  std::ranges::reverse(Numbers);
  makeInBackground(std::move(Numbers), threadLimit() - 1);
  return true;
}

void DieTables::provide(ArrayRef<uint32_t> Numbers) {
  WorkClock::HoldUp Waiting(Object->clock());
  keepUp();
  if (Numbers.empty() || !open())
    return;
  std::vector<uint32_t> Cold;
  uint64_t Size = 0;
  for (uint32_t Number : Numbers) {
    if (Number >= IsSettled.size() || IsSettled[Number])
      continue;
    IsSettled[Number] = true;
    if (Ahead &&
        Ahead->Slots[Number].Is.exchange(Shelf::Void) == Shelf::Ready) {
      give(Number, std::move(Ahead->Slots[Number].Dies));
    } else if (!Shared.Lldb.Units.hasDies(File, Number)) {
      Cold.push_back(Number);
      Size += Units->units()[Number].size();
    }
  }
  if (Cold.empty() || Object->wasCut())
    return;
  WorkClock::Timer Timer(Object->clock(), WorkClock::Work::DieTables);
  std::vector<std::vector<HostDie>> Made(Cold.size());
  std::vector<DieFlattener> Flatteners(Size < ParallelFromSize ? 1
                                                               : threadLimit());
  parallelFor(Cold.size(), Flatteners.size(), [&](size_t I, unsigned Worker) {
    Made[I] = tableOf(*Units, Cold[I], Flatteners[Worker]);
  });
  for (auto [Number, Dies] : zip(Cold, Made))
    give(Number, std::move(Dies));
  keepUp();
}

void DieTables::makeInBackground(std::vector<uint32_t> Numbers,
                                 unsigned Workers) {
  if (!Ahead)
    Ahead = std::make_shared<Shelf>(Units, Object);
  Task::start([Work = Ahead, Numbers = std::move(Numbers), Workers] {
    Work->fill(Numbers, Workers);
  });
}

/// A linker keeps the units of a folder or library together, and a session
/// stays in a few of those.
std::vector<uint32_t> DieTables::nearestToGiven() const {
  std::vector<uint32_t> Order = Given;
  std::vector<bool> IsListed(IsSettled.size());
  for (uint32_t Each : Order)
    IsListed[Each] = true;
  for (size_t I = 0; I < Order.size(); ++I)
    for (uint32_t Next : {Order[I] - 1, Order[I] + 1})
      if (Next < IsListed.size() && !IsListed[Next]) {
        IsListed[Next] = true;
        Order.push_back(Next);
      }
  return Order;
}

void DieTables::startReadingAhead() {
  OnReadAhead();
  uint64_t Size = Units->sections()[SectionKind::Info].size();
  if (Size < ParallelFromSize || threadLimit() == 1)
    return;
  uint64_t Left = Shared.takeReadAhead(Size);
  std::vector<uint32_t> Numbers;
  for (uint32_t Each : nearestToGiven())
    if (uint64_t Own = Units->units()[Each].size();
        Own <= Left && isToMake(Each)) {
      Numbers.push_back(Each);
      Left -= Own;
      AheadSize += Own;
    }
  Shared.returnReadAhead(Left);
  // The other cores stay with LLDB and the program.
  if (AheadSize)
    makeInBackground(std::move(Numbers), threadLimit() / 2);
}

void DieTables::keepUp() {
  // Most libraries of a process are never looked into, and stay unread.
  if (IsInProcess && !Given.empty() && Shared.uses(Feature::ReadAhead) &&
      Shared.uses(Feature::DieTables) && !std::exchange(HasTriedAhead, true))
    startReadingAhead();
  if (!Ahead)
    return;
  size_t Made = Ahead->Made;
  if (std::exchange(Ahead->Seen, Made) == Made)
    return;
  for (auto [Number, Slot] : enumerate(Ahead->Slots))
    if (Slot.Is == Shelf::Ready) {
      Slot.Is = Shelf::Void;
      IsSettled[Number] = true;
      give(Number, std::move(Slot.Dies));
    }
}

std::vector<uint64_t> DieTables::verify() {
  if (open())
    provide(to_vector(seq(uint32_t(IsSettled.size()))));
  std::vector<uint64_t> Different;
  for (uint32_t Number : Given) {
    const Unit &U = Units->units()[Number];
    if (!Shared.Lldb.Stock.hasSameDies(
            File, Number,
            DieRef(std::nullopt, U.Section == SectionKind::Types, U.FirstDie)))
      Different.push_back(U.Offset);
  }
  return Different;
}

} // namespace fastindex::plugin
