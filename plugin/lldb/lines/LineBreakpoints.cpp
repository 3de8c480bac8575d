#include "lldb/lines/LineBreakpoints.h"

using namespace llvm;

namespace fastindex::plugin {

using lines::LineIndex;

Expected<LineIndexEntry> LineBreakpoints::place() const {
  std::shared_ptr<const Settings> Chosen = Shared.settings();
  const ObjectInfo &Info = Object.info();
  if (!Chosen->Cache)
    return createStringError("the cache is off");
  if (any_of(LineIndex::Needed,
             [&](SectionKind Kind) { return Info[Kind] && !Info[Kind].IsOwn; }))
    return createStringError("its DWARF is in more than one file");
  Expected<FileIdentity> Dwarf = Object.identity();
  if (!Dwarf)
    return Dwarf.takeError();
  return LineIndexEntry::open(*Chosen, std::move(*Dwarf), Info.Offset,
                              Info.FirstCodeAddress);
}

Error LineBreakpoints::openIndex() {
  const ObjectInfo &Info = Object.info();
  // In other files LLDB moves the rows after it has read them.
  if (!Object.isElf() || Object.isRelocatable() || !Info.FirstCodeAddress)
    return createStringError("it is no linked ELF file with code above zero");
  if (Info.NamesSharedFile)
    return createStringError("it needs the shared file of dwz -m");
  Object.borrowSections(LineIndex::Needed);
  Expected<Sections> Data = Object.sections(LineIndex::Needed);
  if (!Data)
    return Data.takeError();
  // Only once LLDB has counted them do the units have their last numbers.
  size_t CompileUnits = Shared.Lldb.Units.countCompileUnits(File);

  WorkClock::Timer Timer(Object.clock(), WorkClock::Work::LineSearch);
  lines::StoredIndex Stored;
  if (Expected<LineIndexEntry> Entry = place(); !Entry) {
    Status.Cache.NoFileBecause = toString(Entry.takeError());
  } else if ((Stored = Entry->load())) {
    Status.Cache = {/*WasLoaded=*/true, Entry->path()};
  } else {
    Status.Cache.NoFileBecause = "below cache-min-size";
  }
  auto Made =
      LineIndex::create(std::move(*Data), Info.FirstCodeAddress, Stored);
  if (!Made)
    return Made.takeError();
  ArrayRef<Unit> Units = (*Made)->file().units();
  if (Units.size() - count_if(Units, std::mem_fn(&Unit::isTypeUnit)) !=
      CompileUnits)
    return createStringError("LLDB cannot read all of the units");
  Index = std::move(*Made);
  return Error::success();
}

void LineBreakpoints::saveIfGrown() {
  // A program that is worth a file is worth another for much less.
  uint64_t Grown = Index->work() - SavedAt;
  if (!Grown || Grown * (Status.Cache.File.empty() ? 1 : 16) <
                    Shared.settings()->CacheMinSize)
    return;
  SavedAt = Index->work();
  Expected<LineIndexEntry> Entry = place();
  if (!Entry) {
    Status.Cache = {.NoFileBecause = toString(Entry.takeError())};
    return;
  }
  std::weak_ptr Earlier = Status.Cache.Write;
  Status.Cache = {.File = Entry->savedPath()};
  Status.Cache.Write =
      CacheWrite::start([Entry = std::move(*Entry), Encode = Index->encoder(),
                         Earlier, Writes = Writes, Own = ++*Writes]() -> Error {
        if (std::shared_ptr<const CacheWrite> UnderWay = Earlier.lock())
          UnderWay->problem();
        if (Own != *Writes)
          return Error::success();
        Expected<std::vector<uint8_t>> Content = Encode();
        return Content ? Entry.save(*Content, /*Shared=*/false)
                       : Content.takeError();
      });
}

Expected<lines::Answer> LineBreakpoints::find(LineBreakpoint &Pending) {
  Expected<lines::Query> Asked = Pending.query();
  if (!Asked)
    return Asked.takeError();
  if (Object.wasCut())
    return createStringError("the file was cut");
  WorkClock::HoldUp Waiting(Object.clock());
  if (!Index && Obstacle.empty())
    Obstacle = toString(openIndex());
  if (!Index)
    return createStringError(Obstacle);

  std::optional<WorkClock::Timer> Timer;
  auto StartTimer = [&] {
    Timer.emplace(Object.clock(), WorkClock::Work::LineSearch);
  };
  // These two have clocks of their own.
  auto PrepareAddresses = [&] {
    Timer.reset();
    Pending.prepareAddresses();
    StartTimer();
  };
  auto OpenSplit = [&](ArrayRef<lines::Skeleton> Wanted) {
    Timer.reset();
    std::vector<const UnitTable *> Found = Splits.open(Wanted);
    StartTimer();
    return Found;
  };
  StartTimer();
  Expected<lines::Answer> Found = lines::search(
      *Index, *Asked,
      {PrepareAddresses,
       [&](uint64_t Address) { return Pending.unitAt(Address); },
       [&](MutableArrayRef<lines::SortItem> Items) { Pending.sort(Items); },
       OpenSplit});
  saveIfGrown();
  return Found;
}

bool LineBreakpoints::record(Error Problem) {
  if (!Problem) {
    ++Status.Answered;
    return true;
  }
  ++Status.Declined;
  Status.Reason = toString(std::move(Problem));
  return false;
}

} // namespace fastindex::plugin
