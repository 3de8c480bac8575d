#include "fastindex/dwarf/UnitRanges.h"
#include "dwarf/Roots.h"
#include "fastindex/dwarf/Aranges.h"
#include "fastindex/dwarf/LineTable.h"
#include "fastindex/support/WorkerPool.h"
#include "support/RadixSort.h"
#include "llvm/ADT/DenseSet.h"
#include <set>

using namespace llvm;
using namespace llvm::dwarf;
using llvm::support::ulittle32_t;
using llvm::support::ulittle64_t;

namespace fastindex {

static void addRanges(ArrayRef<AddressRange> Ranges, uint64_t UnitOffset,
                      std::vector<UnitRange> &Out) {
  for (auto [Low, High] : Ranges)
    if (Low < High)
      Out.push_back({ulittle64_t(Low), ulittle32_t(uint32_t(High - Low)),
                     ulittle32_t(uint32_t(UnitOffset))});
}

static void sortRanges(std::vector<UnitRange> &All) {
  std::vector<UnitRange> Run, Scratch;
  radixSort(All, [](const UnitRange &R) -> uint64_t { return R.Low; }, Scratch);
  // Code that the linker dropped makes one long run at address zero.
  for (auto First = All.begin(); First != All.end();) {
    auto End = std::find_if(First, All.end(), [&](const UnitRange &R) {
      return R.Low != First->Low;
    });
    if (End - First > 1) {
      Run.assign(First, End);
      radixSort(
          Run,
          [](const UnitRange &R) {
            return uint64_t(R.Size) << 32 | R.UnitOffset;
          },
          Scratch);
      copy(Run, First);
    }
    First = End;
  }
}

unsigned UnitRangeReader::workers() const {
  constexpr size_t ParallelFromSize = 1 << 20;
  return File->sections()[SectionKind::Info].size() < ParallelFromSize
             ? 1
             : threadLimit();
}

Expected<UnitRangeReader> UnitRangeReader::create(Sections Data,
                                                  uint64_t FirstCodeAddress) {
  if (Data[SectionKind::Info].size() > UINT32_MAX)
    return Data.error(SectionKind::Info, 0, "it is larger than 4 GiB");
  UnitRangeReader New;
  New.FirstCodeAddress = FirstCodeAddress;
  if (Error E = UnitTable::create(std::move(Data)).moveInto(New.File))
    return E;
  if (Error E = New.findRoots())
    return E;
  return New;
}

Error UnitRangeReader::findRoots() {
  const Sections &Data = File->sections();
  std::set<uint64_t> Listed;
  bool IsOrdinary = true;
  if (Error E =
          readAranges(Data, [&](uint64_t Unit, ArrayRef<AddressRange> Set) {
            for (auto [Low, High] : Set)
              IsOrdinary &= Low <= High && Unit <= UINT32_MAX;
            if (any_of(Set, [](auto Range) { return Range.Low != Range.High; }))
              Listed.insert(Unit);
          }))
    return E;
  if (!IsOrdinary)
    return Data.error(SectionKind::Aranges, 0, "a range is out of bounds");

  Roots.resize(File->units().size());
  auto IsUnlisted = [&](const Unit &U) {
    return !U.isTypeUnit() && !Listed.contains(U.Offset);
  };
  auto Note = [&](const UnitReader &Reader, dw::Attribute Name,
                  const FormValue &Value) {
    const Unit &U = Reader.unit();
    Root &Own = Roots[File->indexOf(U)];
    Own.U = &U;
    for (auto [Wanted, Slot] : {std::pair{DW_AT_low_pc, &Own.Low},
                                {DW_AT_high_pc, &Own.High},
                                {DW_AT_ranges, &Own.Ranges},
                                {DW_AT_stmt_list, &Own.Lines},
                                {DW_AT_addr_base, &Own.AddrBase},
                                {DW_AT_GNU_addr_base, &Own.AddrBase},
                                {DW_AT_rnglists_base, &Own.ListsBase}})
      if (Name == Wanted && !*Slot)
        *Slot = Value;
  };
  if (!readRoots(*File, workers(), IsUnlisted, Note))
    return Data.error(SectionKind::Info, 0, "a unit cannot be read");
  erase_if(Roots, [](const Root &Each) { return !Each.U; });
  return Error::success();
}

bool UnitRangeReader::needsLines(const Root &Of) {
  return Of.Lines && !Of.Ranges && !(Of.Low && Of.High && Of.High->Number);
}

std::vector<uint64_t> UnitRangeReader::lineTables() const {
  std::set<uint64_t> Offsets;
  for (const Root &Each : Roots)
    if (needsLines(Each))
      Offsets.insert(Each.Lines->Number);
  return {Offsets.begin(), Offsets.end()};
}

std::vector<ulittle64_t> UnitRangeReader::plan() const {
  std::vector<ulittle64_t> Words = {ulittle64_t(FirstCodeAddress),
                                    ulittle64_t(File->sections().LittleEndian)};
  for (const Root &Each : Roots) {
    Encoding Params = Each.U->Params;
    Words.emplace_back(Each.U->Offset);
    Words.emplace_back(Params.Version << 16 | Params.AddressSize << 8 |
                       Params.OffsetSize);
    for (const std::optional<FormValue> &Value :
         {Each.Low, Each.High, Each.Ranges, Each.Lines, Each.AddrBase,
          Each.ListsBase}) {
      Words.emplace_back(Value ? Value->Form : 0);
      Words.emplace_back(Value ? Value->Number : 0);
    }
  }
  return Words;
}

std::vector<Bytes> UnitRangeReader::inputs() const {
  const Sections &Data = File->sections();
  std::vector<Bytes> All = {Data[SectionKind::Aranges]};
  if (any_of(Roots, [](const Root &Each) { return Each.Ranges || Each.Low; }))
    All.insert(All.end(), {Data[SectionKind::Addr], Data[SectionKind::Ranges],
                           Data[SectionKind::RngLists]});
  for (uint64_t Offset : lineTables()) {
    Cursor In(Data[SectionKind::Line], Offset, Data.LittleEndian);
    uint8_t OffsetSize;
    uint64_t Length = In.initialLength(OffsetSize);
    // A table that claims more than there is ends with the section.
    All.push_back(In.has(Length) ? In.bytes(Length) : Data[SectionKind::Line]);
  }
  return All;
}

ListSection UnitRangeReader::listsOf(const Root &Of) const {
  const Sections &Data = File->sections();
  ListSection Lists{.Params = Of.U->Params};
  Lists.Addresses = {{}, Lists.Params.AddressSize, Data.LittleEndian};
  if (Bytes Pool = Data[SectionKind::Addr];
      Of.AddrBase && Of.AddrBase->Number < Pool.size())
    Lists.Addresses.Table = Pool.drop_front(Of.AddrBase->Number);
  bool IsNew = Lists.Params.Version >= 5;
  Lists.Data = Data[IsNew ? SectionKind::RngLists : SectionKind::Ranges];
  if (IsNew && Of.ListsBase)
    Lists.Base = Of.ListsBase->Number;
  return Lists;
}

Error UnitRangeReader::readOwn(const Root &Of,
                               std::vector<UnitRange> &Out) const {
  auto Refuse = [&](const char *Problem) {
    return File->sections().error(SectionKind::Info, Of.U->Offset, Problem);
  };
  if (needsLines(Of))
    return Error::success();
  ListSection Lists = listsOf(Of);
  std::optional<uint64_t> Low = Of.Low ? Lists.Addresses.resolve(*Of.Low) : 0;
  if (!Low)
    return Refuse("the unit's address cannot be read");
  Lists.BaseAddress = *Low;
  SmallVector<AddressRange, 0> Ranges;
  if (Of.Ranges) {
    if ((Of.Ranges->Form == DW_FORM_rnglistx && !Lists.Base) ||
        !readRanges(Lists, *Of.Ranges, Ranges))
      return Refuse("the unit's ranges cannot be read");
  } else if (Of.Low && Of.High) {
    Ranges.push_back({*Low, Lists.Addresses.resolve(*Of.High).value_or(
                                *Low + Of.High->Number)});
  }
  Out.reserve(Ranges.size());
  addRanges(Ranges, Of.U->Offset, Out);
  return Error::success();
}

Error UnitRangeReader::checkEmptyUnits(ArrayRef<UnitRange> Ranges) const {
  DenseSet<uint64_t> Empty;
  for (const Root &Each : Roots)
    if (Each.Lines && !needsLines(Each))
      Empty.insert(Each.U->Offset);
  for (size_t I = 0; I < Ranges.size() && !Empty.empty(); ++I)
    if (I == 0 || Ranges[I].UnitOffset != Ranges[I - 1].UnitOffset)
      Empty.erase(Ranges[I].UnitOffset);
  // Versions of LLDB differ in whether they go on to the line table.
  for (const Root &Each : Roots) {
    if (!Empty.contains(Each.U->Offset))
      continue;
    Expected<std::vector<AddressRange>> Lines = readLines(Each.Lines->Number);
    if (!Lines)
      return Lines.takeError();
    if (!Lines->empty())
      return File->sections().error(SectionKind::Info, Each.U->Offset,
                                    "the unit has lines but empty ranges");
  }
  return Error::success();
}

Expected<std::vector<AddressRange>>
UnitRangeReader::readLines(uint64_t Offset) const {
  Expected<LineHeader> Header = LineHeader::parse(
      File->sections(), Offset, [](const FormValue &) { return "unread"; });
  if (!Header)
    return Header.takeError();
  if (!Header->HasAllFiles)
    return File->sections().error(SectionKind::Line, Offset,
                                  "the list of files is damaged");
  std::vector<AddressRange> Ranges = LineTable::sequenceRanges(*Header);
  erase_if(Ranges, [&](AddressRange R) { return R.Low < FirstCodeAddress; });
  return Ranges;
}

Expected<std::vector<UnitRange>> UnitRangeReader::read() const {
  // After dwz, thousands of partial units share a few line tables.
  std::vector<uint64_t> Tables = lineTables();
  std::vector<std::vector<AddressRange>> OfTable(Tables.size());
  std::vector<std::vector<UnitRange>> OfRoot(Roots.size());
  if (Error E = parallelTry(Tables.size() + Roots.size(), workers(),
                            [&](size_t I, unsigned) {
                              if (I < Roots.size())
                                return readOwn(Roots[I], OfRoot[I]);
                              I -= Roots.size();
                              return readLines(Tables[I]).moveInto(OfTable[I]);
                            }))
    return E;
  auto LinesOf = [&](const Root &Of) -> ArrayRef<AddressRange> {
    if (!needsLines(Of))
      return {};
    return OfTable[lower_bound(Tables, Of.Lines->Number) - Tables.begin()];
  };

  const Sections &Data = File->sections();
  size_t Count = Data[SectionKind::Aranges].size() / sizeof(AddressRange);
  for (auto [Each, Own] : zip(Roots, OfRoot))
    Count += Own.size() + LinesOf(Each).size();
  if (Count > MaxRanges)
    return createStringError("its units have over %zu ranges", MaxRanges);
  std::vector<UnitRange> All;
  All.reserve(Count);
  if (Error E =
          readAranges(Data, [&](uint64_t Unit, ArrayRef<AddressRange> Set) {
            addRanges(Set, Unit, All);
          }))
    return E;
  for (auto [Each, Own] : zip(Roots, OfRoot)) {
    append_range(All, std::exchange(Own, {}));
    addRanges(LinesOf(Each), Each.U->Offset, All);
  }
  if (Error E = checkEmptyUnits(All))
    return E;
  sortRanges(All);
  return All;
}

} // namespace fastindex
