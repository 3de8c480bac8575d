#include "fastindex/dwarf/LineFilter.h"
#include "dwarf/Roots.h"
#include "fastindex/dwarf/LineTable.h"
#include "fastindex/dwarf/UnitReader.h"
#include "fastindex/support/WorkerPool.h"
#include "support/Hash.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace fastindex {

/// Smaller tables are read in less time than it takes to wake a worker.
static constexpr size_t ParallelFromSize = 256 << 10;
/// LLDB keeps only the low bits of a higher one.
static constexpr uint32_t HighestLldbLine = (1 << 27) - 1;

/// Equal for any two paths whose base names LLDB finds equal, in POSIX or in
/// Windows style. None if the base name depends on how the path is tidied.
static std::optional<uint32_t> keyOf(StringRef Path) {
  StringRef Base = Path.substr(Path.find_last_of("/\\:") + 1);
  if (Base.empty() || Base == "." || Base == "..")
    return std::nullopt;
  SmallString<64> Lower;
  append_range(Lower, map_range(Base, toLower));
  return hash64(Lower);
}

/// Whether the shorter of a file's path and \p Wanted is the end of the longer.
static bool endsAlike(const LineHeader &Header, size_t File, StringRef Wanted) {
  using namespace sys::path;
  SmallString<256> Paths[] = {
      StringRef(Header.path(File, "", PathStyle::Relative).value_or("")),
      Wanted};
  for (SmallString<256> &Path : Paths)
    remove_dots(Path, /*remove_dot_dot=*/true, Style::windows_slash);
  auto Parts = [](StringRef Path) {
    return make_range(rbegin(Path, Style::windows_slash), rend(Path));
  };
  return all_of(zip(Parts(Paths[0]), Parts(Paths[1])), [](const auto &Both) {
    auto [Left, Right] = Both;
    return Left.equals_insensitive(Right) || Left == ".." || Right == "..";
  });
}

static uint64_t pathKeyOf(const LineHeader &Header, size_t File,
                          const char *CompDir) {
  // In DWARF 5 the table's first folder stands for the unit's, but only for the
  // files that lie directly in it.
  bool IsVersion5 = Header.Params.Version == 5;
  if (IsVersion5 && Header.Files[File].Folder == 0)
    CompDir = "";
  if (!CompDir || any_of(drop_begin(Header.Folders, !IsVersion5),
                         [](const auto &Each) { return !Each.Name; }))
    return 0;
  SmallString<256> Path(
      Header.path(File, CompDir, PathStyle::Absolute).value_or(""));
  // In a Windows path, `..` undoes less than it does here.
  if (Path.find_first_of("\\:") == StringRef::npos)
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return hash64(Path) | 1;
}

/// The addresses that more than one of \p Sequences covers.
static std::vector<AddressRange>
overlapsOf(std::vector<AddressRange> Sequences) {
  std::ranges::sort(Sequences, {}, &AddressRange::Low);
  std::vector<AddressRange> Overlaps;
  uint64_t Covered = 0;
  for (const AddressRange &Each : Sequences) {
    if (Each.Low < Covered)
      Overlaps.push_back({Each.Low, std::min(Each.High, Covered)});
    Covered = std::max(Covered, Each.High);
  }
  return Overlaps;
}

const FileLines *UnitLines::nearest() const {
  const FileLines *Best = nullptr;
  for (const FileLines &Each : Files)
    if (Each.IsAlike && Each.CodeLine < (Best ? Best->CodeLine : UINT32_MAX))
      Best = &Each;
  return Best;
}

unsigned LineFilter::workers() const {
  return File->sections()[SectionKind::Line].size() < ParallelFromSize
             ? 1
             : threadLimit();
}

void LineFilter::findTables() {
  readRoots(
      *File, workers(), [](const Unit &U) { return !U.isTypeUnit(); },
      [&](const UnitReader &Root, dw::Attribute Name, const FormValue &Value) {
        Table &Own = Tables[File->indexOf(Root.unit())];
        if (Name == dw::DW_AT_stmt_list)
          Own.Offset = Value.Number;
        else if (Name == dw::DW_AT_comp_dir)
          Own.CompDir =
              expectedToOptional(Root.string(Value, Root.unit().FirstDie))
                  .value_or(nullptr);
      });
}

void LineFilter::readKeys(Table &Of) const {
  std::optional<uint64_t> Offset = std::exchange(Of.Offset, std::nullopt);
  std::optional<LineHeader> Header =
      Offset ? expectedToOptional(readLineHeader(*File, *Offset))
             : std::nullopt;
  if (!Header || !Header->HasAllFiles)
    return;
  Of.Keys.resize(Header->Files.size());
  for (size_t I = Header->Params.Version < 5; I < Of.Keys.size(); ++I) {
    std::optional<uint32_t> Key = keyOf(Header->Files[I].Name);
    if (!Key)
      return;
    Of.Keys[I] = *Key;
  }
  Of.LastLines.assign(Of.Keys.size(), UINT32_MAX);
  Of.Offset = Offset;
}

Expected<LineFilter> LineFilter::create(Sections Data, bool HasCodeAtZero) {
  LineFilter New;
  New.HasCodeAtZero = HasCodeAtZero;
  if (Error E = UnitTable::create(std::move(Data)).moveInto(New.File))
    return E;
  New.Tables.resize(New.File->units().size());
  New.findTables();
  parallelFor(New.Tables.size(), New.workers(),
              [&](size_t I, unsigned) { New.readKeys(New.Tables[I]); });
  return New;
}

UnitLines LineFilter::readLines(Table &Of, StringRef Path,
                                uint32_t Line) const {
  std::optional<LineHeader> Header =
      Of.Offset ? expectedToOptional(readLineHeader(*File, *Of.Offset))
                : std::nullopt;
  if (!Header)
    return {};
  SmallVector<bool> IsWanted;
  for (std::optional<uint32_t> Key = keyOf(Path); uint32_t Own : Of.Keys)
    IsWanted.push_back(Own == Key);
  UnitLines Found;
  auto Visit = [&](const LineRow &Row, bool CoversCode) {
    if (Row.Line < Line)
      return;
    FileLines *In = std::ranges::find(Found.Files, Row.File, &FileLines::File);
    if (In == Found.Files.end())
      In = &Found.Files.emplace_back(
          FileLines{Row.File, pathKeyOf(*Header, Row.File, Of.CompDir),
                    endsAlike(*Header, Row.File, Path)});
    In->Line = std::min(In->Line, Row.Line);
    if (!CoversCode || Row.Line > In->CodeLine)
      return;
    if (std::exchange(In->CodeLine, Row.Line) != Row.Line)
      In->Addresses.clear();
    In->Addresses.push_back(Row.Address);
  };
  fill(Of.LastLines, 0);
  std::optional<std::vector<AddressRange>> Sequences =
      LineTable::survey(*Header, HasCodeAtZero, Of.LastLines, IsWanted, Visit);
  if (!Sequences) {
    fill(Of.LastLines, UINT32_MAX);
    return {};
  }
  // LLDB answers with the row that it finds at the address. Where the linker
  // has folded two functions of the unit, that may be the other's.
  std::vector<AddressRange> Folded = overlapsOf(std::move(*Sequences));
  auto IsFolded = [&](uint64_t Address) {
    return any_of(Folded, [&](auto &Each) { return Each.contains(Address); });
  };
  for (FileLines &Each : Found.Files)
    if (any_of(Each.Addresses, IsFolded) ||
        Of.LastLines[Each.File] > HighestLldbLine)
      Each.PathKey = 0;
  return Found;
}

std::vector<UnitLines> LineFilter::search(StringRef Path, uint32_t Line) {
  std::vector<UnitLines> Found(Tables.size());
  std::vector<size_t> Possible;
  for (auto [Number, May] : enumerate(mayMatch(Path, Line)))
    if (May && Tables[Number].Offset && keyOf(Path))
      Possible.push_back(Number);
  parallelFor(Possible.size(), workers(), [&](size_t I, unsigned) {
    Found[Possible[I]] = readLines(Tables[Possible[I]], Path, Line);
  });
  return Found;
}

bool LineFilter::mayCallInline(size_t Number, const UnitLines &In,
                               uint32_t Line) const {
  const Unit &U = File->units()[Number];
  AbbrevTable Abbrevs;
  if (errorToBool(Abbrevs.parse(File->sections(), U.AbbrevOffset, U.Params)))
    return true;
  auto Reader = expectedToOptional(UnitReader::create(*File, U, Abbrevs));
  if (!Reader || Reader->dwoId())
    return true;
  if (!is_contained(map_range(Abbrevs.all(), std::mem_fn(&Abbrev::Tag)),
                    dw::DW_TAG_inlined_subroutine))
    return false;
  const std::vector<uint32_t> &Keys = Tables[Number].Keys;
  bool May = false;
  Error Damage = Reader->walk([&](uint64_t Offset, const Abbrev &Kind, size_t) {
    if (Kind.Tag != dw::DW_TAG_inlined_subroutine)
      return true;
    uint64_t CallFile = 0, CallLine = 0;
    consumeError(Reader
                     ->readDie(Offset,
                               [&](dw::Attribute Name, const FormValue &Value) {
                                 if (Name == dw::DW_AT_call_file)
                                   CallFile = Value.Number;
                                 else if (Name == dw::DW_AT_call_line)
                                   CallLine = Value.Number;
                               })
                     .takeError());
    May = CallLine == Line && CallFile < Keys.size() &&
          Keys[CallFile] == Keys[In.Files.front().File];
    return !May;
  });
  File->sections().release(
      File->sections()[U.Section].slice(U.Offset, U.size()));
  return errorToBool(std::move(Damage)) || May;
}

SmallVector<bool, 0> LineFilter::mayMatch(StringRef Path, uint32_t Line) const {
  std::optional<uint32_t> Key = keyOf(Path);
  SmallVector<bool, 0> Answers;
  for (const Table &Each : Tables)
    Answers.push_back(!Key || !Each.Offset ||
                      any_of(zip(Each.Keys, Each.LastLines), [&](auto Entry) {
                        auto [OwnKey, LastLine] = Entry;
                        return OwnKey == *Key && LastLine >= Line;
                      }));
  return Answers;
}

} // namespace fastindex
