#include "lldb/units/LineTables.h"
#include "fastindex/dwarf/UnitReader.h"
#include "fastindex/lines/HostRows.h"
#include "fastindex/support/WorkerPool.h"

using namespace llvm;

namespace fastindex::plugin {

static std::optional<LineHeader> ordinaryHeaderOf(const UnitTable &File,
                                                  const Unit &U) {
  const Sections &Data = File.sections();
  AbbrevTable Abbrevs;
  uint64_t RootCode =
      Cursor(Data[U.Section], U.FirstDie, Data.LittleEndian).uleb();
  if (errorToBool(Abbrevs.parseUpTo(RootCode, Data, U.AbbrevOffset, U.Params)))
    return std::nullopt;
  auto Reader = expectedToOptional(UnitReader::create(File, U, Abbrevs));
  std::optional<uint64_t> Offset;
  auto Note = [&](dw::Attribute Name, const FormValue &Value) {
    if (Name == dw::DW_AT_stmt_list)
      Offset = Value.Number;
  };
  if (!Reader || errorToBool(Reader->readDie(U.FirstDie, Note).takeError()) ||
      !Offset)
    return std::nullopt;
  auto Header = expectedToOptional(LineHeader::parse(
      Data, *Offset, [](const FormValue &) { return "unread"; }));
  return Header && lines::isOrdinary(*Header) ? Header : std::nullopt;
}

std::vector<HostLine> makeLineTable(const UnitTable &File, const Unit &U,
                                    uint64_t FirstCodeAddress) {
  std::optional<LineHeader> Header = ordinaryHeaderOf(File, U);
  if (!Header)
    return {};
  struct Sequence {
    uint64_t Address;
    size_t Begin, End;
  };
  std::vector<Sequence> Sequences;
  std::vector<HostLine> Lines;
  bool IsSound = LineTable::forEachSequence(
      *Header, FirstCodeAddress,
      [&](ArrayRef<LineRow> Rows, ArrayRef<uint64_t>) {
        size_t Begin = Lines.size();
        lines::appendHostRows(*Header, Rows, /*Ends=*/true, Lines);
        Sequences.push_back({Rows.front().Address, Begin, Lines.size()});
      });
  if (!IsSound)
    return {};

  std::ranges::sort(Sequences, {}, &Sequence::Address);
  // The order of folded functions depends on how LLVM sorts.
  if (std::ranges::adjacent_find(Sequences, {}, &Sequence::Address) !=
      Sequences.end())
    return {};
  std::vector<HostLine> Sorted;
  Sorted.reserve(Lines.size());
  for (const Sequence &Each : Sequences)
    Sorted.insert(Sorted.end(), Lines.data() + Each.Begin,
                  Lines.data() + Each.End);
  return Sorted;
}

void LineTables::provide(ArrayRef<HostUnit> Wanted) {
  // In other files LLDB moves the rows after it has read them.
  if (!Shared.uses(Feature::LineTables) || !Object.isElf() ||
      Object.isRelocatable() || !Object.info().FirstCodeAddress ||
      Object.wasCut())
    return;
  WorkClock::HoldUp Waiting(Object.clock());
  constexpr SectionKind Needed[] = {SectionKind::Info, SectionKind::Line,
                                    SectionKind::Abbrev};
  if (!std::exchange(HasTried, true)) {
    Object.borrowSections(Needed);
    if (std::optional<Sections> Data =
            expectedToOptional(Object.sections(Needed)))
      Units = expectedToOptional(UnitTable::create(std::move(*Data)))
                  .value_or(nullptr);
  }
  std::vector<HostUnit> Cold;
  copy_if(Wanted, std::back_inserter(Cold), [&](const HostUnit &Each) {
    return Units && Each.Number < Units->units().size() &&
           !Shared.Lldb.Units.hasLines(Each.Handle);
  });
  WorkClock::Timer Timer(Object.clock(), WorkClock::Work::LineTables);
  std::vector<std::vector<HostLine>> Made(Cold.size());
  parallelFor(Cold.size(), [&](size_t I) {
    Made[I] = makeLineTable(*Units, Units->units()[Cold[I].Number],
                            Object.info().FirstCodeAddress);
  });
  for (auto [Each, Lines] : zip(Cold, Made))
    if (!Lines.empty()) {
      Shared.Lldb.Units.giveLines(Each.Handle, std::move(Lines));
      Given.push_back(Each);
    }
}

std::vector<uint64_t> LineTables::verify() {
  std::vector<HostUnit> All;
  for (std::optional<HostUnit> Each : Shared.Lldb.Units.compileUnits(File))
    if (Each)
      All.push_back(*Each);
  provide(All);
  std::vector<uint64_t> Different;
  for (const HostUnit &Each : Given)
    if (!Shared.Lldb.Stock.hasSameLines(File, Each.Handle))
      Different.push_back(Units->units()[Each.Number].Offset);
  return Different;
}

} // namespace fastindex::plugin
