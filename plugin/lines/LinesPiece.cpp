#include "fastindex/lines/HostRows.h"
#include "lines/Format.h"
#include "lines/Pieces.h"

using namespace llvm;

namespace fastindex::lines {
namespace {

/// A search expands a whole run to find one row, and the index grows with their
/// number.
constexpr size_t RowsPerRun = 128;

class LineSummary {
public:
  explicit LineSummary(const LineHeader &Header)
      : Header(Header), OfFile(Header.Files.size()) {}

  void addSequence(ArrayRef<LineRow> Program, ArrayRef<uint64_t> Offsets);
  Expected<Piece> finish();

private:
  struct Sequence {
    HostLine First;
    uint64_t End, Offset;
    size_t FirstRun, EndRun;

    /// LLDB sorts by the first row what LLVM has sorted by the end.
    auto key() const {
      return std::tuple<uint64_t, uint32_t, uint16_t, bool, bool, bool, bool,
                        uint16_t, uint64_t>(
          First.Address, First.Line, First.Column, First.IsStatement,
          First.BasicBlock, !First.PrologueEnd, First.EpilogueBegin, First.File,
          End);
    }
  };

  void addRun(uint64_t Offset, const LineRow *Previous);
  std::vector<HostLine> rowsOf(const Sequence &Whole) const;

  const LineHeader &Header;
  /// Of the run that is being added.
  std::vector<HostLine> Rows;
  std::vector<Sequence> Sequences;
  /// In the program's order, each with the number of its rows as FirstRow.
  std::vector<Run> Runs;
  std::vector<Registers> Resumed;
  std::vector<SmallVector<Span, 0>> OfFile;
  bool IsTooLarge = false;
};

} // namespace

void LineSummary::addRun(uint64_t Offset, const LineRow *Previous) {
  uint32_t Number = Runs.size();
  uint64_t Low = UINT64_MAX, High = 0;
  for (const HostLine &Row : Rows) {
    Low = std::min(Low, Row.Address);
    High = std::max(High, Row.Address);
    if (Row.EndsSequence || !Header.file(Row.File))
      continue;
    SmallVector<Span, 0> &Spans = OfFile[Row.File];
    if (Spans.empty() || Spans.back().Run != Number)
      Spans.push_back({U32(Number), U32(Row.Line), U32(Row.Line)});
    Span &Own = Spans.back();
    Own.FirstLine = std::min<uint32_t>(Own.FirstLine, Row.Line);
    Own.LastLine = std::max<uint32_t>(Own.LastLine, Row.Line);
  }
  Offset -= Header.ProgramOffset;
  IsTooLarge |= !isUInt<32>((High - Low) | Offset);
  Runs.push_back({U64(Low), U32(High - Low), U32(Offset), U32(Rows.size()),
                  U32(Previous ? Resumed.size() : Run::BeginsSequence)});
  if (Previous)
    Resumed.push_back({U64(Previous->Address), U32(Previous->Line),
                       support::ulittle16_t(Previous->File),
                       support::ulittle16_t(Previous->Column),
                       Previous->Flags});
}

void LineSummary::addSequence(ArrayRef<LineRow> Program,
                              ArrayRef<uint64_t> Offsets) {
  Sequence New{{}, Program.back().Address, Offsets.front(), Runs.size()};
  for (size_t Begin = 0, End; Begin < Program.size(); Begin = End) {
    End = std::min(Begin + RowsPerRun, Program.size());
    while (End < Program.size() &&
           Program[End].Address == Program[End - 1].Address)
      ++End;
    Rows.clear();
    appendHostRows(Header, Program.slice(Begin, End - Begin),
                   End == Program.size(), Rows);
    if (!Begin)
      New.First = Rows.front();
    addRun(Offsets[Begin], Begin ? &Program[Begin - 1] : nullptr);
  }
  New.EndRun = Runs.size();
  Sequences.push_back(New);
}

std::vector<HostLine> LineSummary::rowsOf(const Sequence &Whole) const {
  std::vector<LineRow> Program;
  LineTable::appendRows(Header, LineRow(), Whole.Offset, UINT64_MAX, Program);
  std::vector<HostLine> Own;
  appendHostRows(Header, Program, /*Ends=*/true, Own);
  return Own;
}

Expected<Piece> LineSummary::finish() {
  if (IsTooLarge)
    return createStringError("it spans over 4 GiB");
  std::ranges::sort(Sequences, {}, &Sequence::key);
  for (size_t I = 1; I < Sequences.size(); ++I)
    if (Sequences[I - 1].key() == Sequences[I].key() &&
        rowsOf(Sequences[I - 1]) != rowsOf(Sequences[I]))
      return createStringError("the order of its folded functions is open");

  std::vector<Run> Sorted;
  std::vector<U32> Place(Runs.size());
  uint32_t NumRows = 0;
  for (const Sequence &Each : Sequences)
    for (size_t Number = Each.FirstRun; Number < Each.EndRun; ++Number) {
      Place[Number] = Sorted.size();
      Sorted.emplace_back(Runs[Number]).FirstRow = NumRows;
      NumRows += Runs[Number].FirstRow;
    }
  std::vector<FileSpans> Files;
  std::vector<Span> Spans;
  for (auto [File, Own] : enumerate(OfFile)) {
    if (!Own.empty())
      Files.push_back({U32(File), U32(nameKey(Header.Files[File].Name)),
                       U32(Spans.size()), U32(Own.size())});
    for (const Span &Each : Own)
      Spans.push_back({Place[Each.Run], Each.FirstLine, Each.LastLine});
  }
  return joinRecords(
      std::vector<LinesHeader>{{U32(Files.size()), U32(Spans.size()),
                                U32(Resumed.size()), U32(NumRows)}},
      Files, Spans, Resumed, Sorted);
}

Expected<Piece> makeLines(const LineHeader &Header, uint64_t FirstCodeAddress) {
  if (!isOrdinary(Header))
    return createStringError("it has an unusual header");
  mapFilePages(Header.Data.drop_front(
      std::min<uint64_t>(Header.ProgramOffset, Header.Data.size())));
  LineSummary Summary(Header);
  if (!LineTable::forEachSequence(
          Header, FirstCodeAddress,
          [&](ArrayRef<LineRow> Rows, ArrayRef<uint64_t> Offsets) {
            Summary.addSequence(Rows, Offsets);
          }))
    return createStringError("it is damaged");
  return Summary.finish();
}

} // namespace fastindex::lines
