#include "lines/UnitRows.h"
#include "fastindex/lines/HostRows.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace fastindex::lines {

Expected<UnitFiles> UnitFiles::open(const LineIndex &Index, size_t UnitNumber) {
  const LineIndex::Root &Root = Index.root(UnitNumber);
  // A drive, a share or a host in front changes how LLDB reads all paths.
  StringRef Telling = Root.CompDir.empty() ? Root.Name : Root.CompDir;
  if (Telling.starts_with('\\') || Telling.split('/').first.contains(':'))
    return createStringError("a unit has Windows paths");
  UnitFiles New;
  New.CompDir = Root.CompDir;
  if (Root.Table)
    if (Error E = Index.header(*Root.Table).moveInto(New.Header))
      return E;
  return New;
}

const SourcePath &UnitFiles::path(uint64_t File) {
  auto [Entry, IsNew] = Paths.try_emplace(File);
  if (IsNew)
    Entry->second = SourcePath::of(
        Header.path(File, CompDir, PathStyle::Absolute).value_or(""));
  return Entry->second;
}

UnitRows::Parts::Parts(Bytes Lines) {
  for (const LinesHeader &Counts : takeRecords<LinesHeader>(Lines, 1)) {
    Files = takeRecords<FileSpans>(Lines, Counts.Files);
    Spans = takeRecords<Span>(Lines, Counts.Spans);
    Resumed = takeRecords<Registers>(Lines, Counts.Registers);
    Runs = takeRecords<Run>(Lines);
    NumRows = Runs.empty() ? 0 : uint32_t(Counts.Rows);
  }
}

ArrayRef<Span> UnitRows::Parts::spansOf(const FileSpans &File) const {
  return Spans.drop_front(std::min<size_t>(File.FirstSpan, Spans.size()))
      .take_front(File.Spans);
}

UnitRows::UnitRows(UnitFiles Files, Bytes Lines)
    : Files(std::move(Files)), Table(Lines) {
  // A row takes a byte, so a false count cannot make a search go on for long.
  Table.NumRows =
      std::min<size_t>(Table.NumRows, this->Files.header().Data.size());
}

bool UnitRows::mayAnswer(Bytes Lines, const Query &Asked) {
  Parts Table(Lines);
  uint32_t Key = nameKey(Asked.File.Name);
  return any_of(Table.Files, [&](const FileSpans &File) {
    return (File.Key == Key || File.Key == AnyName) &&
           any_of(Table.spansOf(File), [&](const Span &Each) {
             return Each.LastLine >= Asked.Line;
           });
  });
}

uint32_t UnitRows::runOf(uint32_t Row) const {
  return partition_point(
             Table.Runs.drop_front(),
             [&](const Run &Each) { return Each.FirstRow <= Row; }) -
         Table.Runs.begin() - 1;
}

ArrayRef<HostLine> UnitRows::rowsOf(uint32_t Number) {
  auto [Entry, IsNew] = Expanded.try_emplace(Number);
  if (!IsNew)
    return Entry->second;
  const LineHeader &Header = Files.header();
  const Run &Own = Table.Runs[Number];
  LineRow Previous;
  if (Own.Resumes < Table.Resumed.size()) {
    const Registers &Saved = Table.Resumed[Own.Resumes];
    Previous = {Saved.Address, Saved.Line,   0,
                Saved.File,    Saved.Column, Saved.Flags};
  }
  bool GoesOn = Number + 1 < Table.Runs.size() &&
                Table.Runs[Number + 1].Resumes != Run::BeginsSequence;
  Program.clear();
  bool Ends = LineTable::appendRows(
      Header, Previous, Header.ProgramOffset + Own.Offset,
      GoesOn ? Header.ProgramOffset + Table.Runs[Number + 1].Offset
             : UINT64_MAX,
      Program);
  Entry->second.reserve(Program.size());
  appendHostRows(Header, Program, Ends, Entry->second);
  return Entry->second;
}

HostLine UnitRows::row(uint32_t Number) {
  uint32_t In = runOf(Number);
  ArrayRef<HostLine> Rows = rowsOf(In);
  size_t Place = Number - Table.Runs[In].FirstRow;
  return Place < Rows.size() ? Rows[Place] : HostLine{.EndsSequence = true};
}

uint64_t UnitRows::codeSize(uint32_t Number) {
  HostLine Own = row(Number);
  return Own.EndsSequence ? 0 : row(Number + 1).Address - Own.Address;
}

std::vector<uint32_t> UnitRows::findNearestLine(const Query &Asked) {
  SmallVector<const FileSpans *> Wanted;
  uint32_t Key = nameKey(Asked.File.Name);
  for (const FileSpans &Each : Table.Files)
    if ((Each.Key == Key || Each.Key == AnyName) &&
        path(Each.File).answers(Asked.File))
      Wanted.push_back(&Each);
  // Both ends of a span are lines that have a row.
  uint32_t Nearest = Asked.IsExact ? Asked.Line : UINT32_MAX;
  for (const FileSpans *File : Wanted)
    for (const Span &Each : Table.spansOf(*File))
      for (uint32_t Line : {Each.FirstLine, Each.LastLine})
        if (Line >= Asked.Line)
          Nearest = std::min(Nearest, Line);
  std::vector<uint32_t> Runs;
  for (const FileSpans *File : Wanted)
    for (const Span &Each : Table.spansOf(*File))
      if (Each.FirstLine <= Nearest && Each.LastLine >= Asked.Line &&
          Each.Run < Table.Runs.size())
        Runs.push_back(Each.Run);
  sort(Runs);
  Runs.erase(llvm::unique(Runs), Runs.end());

  std::vector<uint32_t> Found;
  for (uint32_t Number : Runs)
    for (auto [Place, Row] : enumerate(rowsOf(Number))) {
      if (Row.Line < Asked.Line || Row.Line > Nearest || Row.EndsSequence ||
          none_of(Wanted, [File = Row.File](const FileSpans *Each) {
            return Each->File == File;
          }))
        continue;
      if (std::exchange(Nearest, uint32_t(Row.Line)) != Row.Line)
        Found.clear();
      Found.push_back(Table.Runs[Number].FirstRow + Place);
    }
  return Found;
}

std::vector<uint32_t> UnitRows::find(const Query &Asked) {
  std::vector<uint32_t> Found = findNearestLine(Asked);
  if (!Asked.Column || Found.empty())
    return Found;
  auto ColumnOf = [&](uint32_t Number) { return row(Number).Column; };
  uint16_t Column = Asked.Column;
  if (row(Found.front()).Line != Asked.Line ||
      !is_contained(map_range(Found, ColumnOf), Column)) {
    if (Asked.IsExact)
      return {};
    // The leftmost then, unless the first row has none: that stands for any.
    Column = ColumnOf(Found.front());
    for (uint16_t Each : map_range(Found, ColumnOf))
      if (Each)
        Column = std::min(Column, Each);
  }
  erase_if(Found,
           [&](uint32_t Each) { return Column && ColumnOf(Each) != Column; });
  return Found;
}

/// With folded functions the table is not sorted, so the search must take the
/// very steps that LLDB's takes.
uint32_t UnitRows::seek(uint64_t Address) {
  auto Numbers = seq(size());
  return *partition_point(Numbers, [&](uint32_t Number) {
    const Run &In = Table.Runs[runOf(Number)];
    return In.Low < Address &&
           (In.Low + In.Size < Address || row(Number).Address < Address);
  });
}

std::optional<uint32_t> UnitRows::rowAt(uint64_t Address,
                                        const SearchRules &Rules) {
  auto Covers = [&](uint32_t Number) {
    return Number < size() && !row(Number).EndsSequence;
  };
  auto BeginsThere = [&](uint32_t Number) {
    return Number < size() && row(Number).Address == Address;
  };
  if (Rules.SeeksRowFromAbove) {
    uint32_t After = seek(Address + 1);
    return After && Covers(After - 1) ? std::optional(After - 1) : std::nullopt;
  }
  uint32_t Found = seek(Address);
  if (Found == size() || (!Found && !BeginsThere(Found)))
    return std::nullopt;
  if (!BeginsThere(Found))
    --Found;
  else if (!Covers(Found) && !BeginsThere(++Found))
    return std::nullopt;
  return Covers(Found) ? std::optional(Found) : std::nullopt;
}

uint32_t UnitRows::prologueSize(uint64_t Entry, AddressRange Room,
                                const SearchRules &Rules) {
  std::optional<uint32_t> First = rowAt(Entry, Rules);
  for (uint32_t N = 0; !First && Rules.PrologueNeedsNoRow && N < size(); ++N)
    if (Room.contains(row(N).Address))
      First = N;
  if (!First)
    return 0;
  auto [Start, End] = Room;
  // LLDB looks this far, even into the next function.
  constexpr uint32_t RowsInSight = 6;
  auto InSight = seq(*First, std::min(*First + RowsInSight, size()));
  auto Body = find_if(InSight, [&](uint32_t N) { return row(N).PrologueEnd; });
  if (Body == InSight.end())
    Body = find_if(InSight,
                   [&](uint32_t N) { return row(N).Line != row(*First).Line; });
  bool HasBody = Body != InSight.end();
  uint32_t Begin = HasBody ? *Body : *First;
  uint64_t Address = row(Begin).Address + (HasBody ? 0 : codeSize(Begin));

  uint32_t Size = Start < Address && Address < End ? Address - Start : 0;
  uint32_t WithLine = Begin;
  while (WithLine < size() && !row(WithLine).Line &&
         row(WithLine).Address < End)
    ++WithLine;
  if (WithLine != Begin && WithLine < size())
    if (uint64_t Later = row(WithLine).Address; Address < Later && Later < End)
      Size += Later - Address;
  return Size;
}

} // namespace fastindex::lines
