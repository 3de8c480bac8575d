#include "fastindex/lines/LineIndex.h"
#include "dwarf/Roots.h"
#include "fastindex/support/WorkerPool.h"
#include "lines/Format.h"
#include "lines/Pieces.h"

using namespace llvm;

namespace fastindex::lines {

/// Fewer are read in less time than it takes to wake a worker.
static constexpr size_t ParallelFromUnits = 32;
static constexpr uint64_t CostOfLineByte = 4;

static std::optional<Bytes> storedPiece(const StoredIndex &From,
                                        size_t Number) {
  std::optional<Bytes> Entry =
      From ? From(sizeof(U32) + Number * sizeof(Extent), sizeof(Extent))
           : std::nullopt;
  if (!Entry)
    return std::nullopt;
  const Extent &Where = takeRecords<Extent>(*Entry).front();
  return Where.Offset ? From(Where.Offset, Where.Size) : std::nullopt;
}

Error LineIndex::readRoots() {
  size_t Count = File->units().size();
  Roots.resize(Count);
  std::vector<std::optional<uint64_t>> Offsets(Count);
  auto Note = [&](const UnitReader &Reader, dw::Attribute Name,
                  const FormValue &Value) {
    size_t Number = File->indexOf(Reader.unit());
    auto Text = [&] {
      return expectedToOptional(Reader.string(Value, Reader.unit().FirstDie))
          .value_or(nullptr);
    };
    Root &Own = Roots[Number];
    if (Name == dw::DW_AT_stmt_list)
      Offsets[Number] = Value.Number;
    else if (Name == dw::DW_AT_comp_dir)
      Own.CompDir = Text();
    else if (Name == dw::DW_AT_name)
      Own.Name = Text();
    if (Reader.dwoId() && !Own.Split)
      Own.Split = expectedToOptional(Reader.splitRef()).value_or(SplitRef());
  };
  if (!fastindex::readRoots(
          *File, Count < ParallelFromUnits ? 1 : threadLimit(),
          [](const Unit &U) { return !U.isTypeUnit(); }, Note))
    return createStringError(File->sections().Path + ": a unit is damaged");
  // After dwz, many units share a table.
  for (std::optional<uint64_t> Each : Offsets)
    if (Each)
      TableOffsets.push_back(*Each);
  sort(TableOffsets);
  TableOffsets.erase(llvm::unique(TableOffsets), TableOffsets.end());
  for (auto [Own, Offset] : zip(Roots, Offsets))
    if (Offset)
      Own.Table = lower_bound(TableOffsets, *Offset) - TableOffsets.begin();
  return Error::success();
}

Expected<std::unique_ptr<LineIndex>>
LineIndex::create(Sections Data, uint64_t FirstCodeAddress,
                  StoredIndex Stored) {
  std::unique_ptr<LineIndex> New(new LineIndex);
  New->FirstCodeAddress = FirstCodeAddress;
  if (Error E = UnitTable::create(std::move(Data)).moveInto(New->File))
    return E;
  if (Error E = New->readRoots())
    return E;
  New->Slots.resize(2 * New->numTables() + New->Roots.size());
  if (std::optional<Bytes> Count =
          Stored ? Stored(0, sizeof(U32)) : std::nullopt;
      Count && takeRecords<U32>(*Count).front() == New->Slots.size())
    New->Stored = std::move(Stored);
  return New;
}

Expected<LineHeader> LineIndex::header(uint32_t Table) const {
  Expected<LineHeader> Header = readLineHeader(*File, TableOffsets[Table]);
  auto AreNamed = [&](ArrayRef<LineHeader::File> List) {
    return all_of(List.drop_front(Header->Params.Version < 5),
                  std::mem_fn(&LineHeader::File::Name));
  };
  if (Header && !(Header->HasAllFiles && AreNamed(Header->Files) &&
                  AreNamed(Header->Folders)))
    return File->sections().error(SectionKind::Line, TableOffsets[Table],
                                  "its list of files cannot be read");
  return Header;
}

Expected<Bytes> LineIndex::obtain(size_t Number,
                                  function_ref<Expected<Piece>()> Make) {
  Slot &Own = Slots[Number];
  if (Own.Made)
    return *Own.Made;
  if (std::optional<Bytes> Found = storedPiece(Stored, Number))
    return *Found;
  Expected<Piece> Made = Make();
  if (!Made)
    return Made.takeError();
  Own.Made = std::make_shared<Piece>(std::move(*Made));
  return *Own.Made;
}

Expected<Bytes> LineIndex::names(uint32_t Table) {
  return obtain(2 * size_t(Table), [&]() -> Expected<Piece> {
    Expected<LineHeader> Header = header(Table);
    if (!Header)
      return Header.takeError();
    Work += CostOfLineByte * (Header->ProgramOffset - TableOffsets[Table]);
    return makeNames(*Header);
  });
}

Expected<Bytes> LineIndex::lines(uint32_t Table) {
  return obtain(2 * size_t(Table) + 1, [&]() -> Expected<Piece> {
    Expected<LineHeader> Header = header(Table);
    if (!Header)
      return Header.takeError();
    bool IsRejected =
        Header->HasFlaw || (Header->Params.Version >= 5 &&
                            Header->Params.AddressSize !=
                                File->units().front().Params.AddressSize);
    Expected<Piece> Made = IsRejected
                               ? createStringError("its header is damaged")
                               : makeLines(*Header, FirstCodeAddress);
    if (!Made)
      return File->sections().error(SectionKind::Line, TableOffsets[Table],
                                    toString(Made.takeError()));
    Work += CostOfLineByte * (Header->Data.size() - TableOffsets[Table]);
    return Made;
  });
}

Expected<Bytes> LineIndex::functions(size_t UnitNumber, const UnitDies &Dies) {
  size_t Number = 2 * numTables() + UnitNumber;
  return obtain(Number, [&] {
    Slots[Number].MayStore = &Dies.reader().file() == File.get();
    if (Slots[Number].MayStore)
      Work += Dies.reader().unit().size();
    return makeFunctions(Dies, FirstCodeAddress);
  });
}

std::function<Expected<std::vector<uint8_t>>()> LineIndex::encoder() const {
  return [Slots = Slots, Stored = Stored]() -> Expected<std::vector<uint8_t>> {
    std::vector<Extent> Extents(Slots.size(), {U32(0), U32(0)});
    std::vector<Bytes> Pieces;
    uint64_t Size = sizeof(U32) + Extents.size() * sizeof(Extent);
    for (auto [Number, Each] : enumerate(Slots))
      if (std::optional<Bytes> Content =
              Each.Made ? Bytes(*Each.Made) : storedPiece(Stored, Number);
          Content && Each.MayStore) {
        Extents[Number] = {U32(Size), U32(Content->size())};
        Pieces.push_back(*Content);
        Size += Content->size();
      }
    if (!isUInt<32>(Size))
      return createStringError("the line index is larger than 4 GiB");
    std::vector<uint8_t> All =
        joinRecords(std::vector{U32(Slots.size())}, Extents);
    All.reserve(Size);
    for (Bytes Each : Pieces)
      append_range(All, Each);
    return All;
  };
}

} // namespace fastindex::lines
