#include "fastindex/dwarf/LineFilter.h"
#include "dwarf/Roots.h"
#include "fastindex/dwarf/LineTable.h"
#include "fastindex/support/WorkerPool.h"
#include "support/Hash.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace fastindex {

/// Smaller tables are read in less time than it takes to wake a worker.
static constexpr size_t ParallelFromSize = 256 << 10;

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

static std::optional<LineHeader> readHeader(const UnitTable &File,
                                            uint64_t Offset) {
  auto String = [&](const FormValue &Value) -> const char * {
    switch (Value.Form) {
    case dw::DW_FORM_string:
      return reinterpret_cast<const char *>(Value.Block.data());
    case dw::DW_FORM_line_strp:
      return File.string(SectionKind::LineStr, Value.Number);
    default:
      return nullptr;
    }
  };
  return expectedToOptional(LineHeader::parse(File.sections(), Offset, String));
}

unsigned LineFilter::workers() const {
  return File->sections()[SectionKind::Line].size() < ParallelFromSize
             ? 1
             : threadLimit();
}

void LineFilter::findTables() {
  readRoots(
      *File, workers(), [](const Unit &U) { return !U.isTypeUnit(); },
      [&](const Unit &U, dw::Attribute Name, const FormValue &Value) {
        if (Name == dw::DW_AT_stmt_list)
          Tables[File->indexOf(U)].Offset = Value.Number;
      });
}

void LineFilter::readKeys(Table &Of) const {
  std::optional<uint64_t> Offset = std::exchange(Of.Offset, std::nullopt);
  std::optional<LineHeader> Header =
      Offset ? readHeader(*File, *Offset) : std::nullopt;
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

void LineFilter::readLastLines(Table &Of) const {
  Of.HasRun = true;
  std::optional<LineHeader> Header =
      Of.Offset ? readHeader(*File, *Of.Offset) : std::nullopt;
  if (!Header)
    return;
  fill(Of.LastLines, 0);
  LineTable::forEachRow(*Header, HasCodeAtZero, [&](const LineRow &Row) {
    if (Row.File < Of.LastLines.size())
      Of.LastLines[Row.File] = std::max(Of.LastLines[Row.File], Row.Line);
  });
}

void LineFilter::readRows(StringRef Path) {
  std::optional<uint32_t> Key = keyOf(Path);
  std::vector<Table *> Unread;
  for (Table &Each : Tables)
    if (Key && !Each.HasRun && is_contained(Each.Keys, *Key))
      Unread.push_back(&Each);
  parallelFor(Unread.size(), workers(),
              [&](size_t I, unsigned) { readLastLines(*Unread[I]); });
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

std::vector<uint64_t> LineFilter::addresses(size_t Unit, StringRef Path,
                                            uint32_t Line) const {
  const Table &Of = Tables[Unit];
  std::optional<LineHeader> Header =
      Of.Offset ? readHeader(*File, *Of.Offset) : std::nullopt;
  if (!Header)
    return {};
  std::optional<uint32_t> Key = keyOf(Path);
  SmallVector<bool> IsWanted;
  for (auto [Index, OwnKey] : enumerate(Of.Keys))
    IsWanted.push_back(OwnKey == Key && endsAlike(*Header, Index, Path));

  if (!is_contained(IsWanted, true))
    return {};

  std::vector<uint64_t> Found;
  uint32_t Nearest = UINT32_MAX;
  LineTable::forEachRow(*Header, HasCodeAtZero, [&](const LineRow &Row) {
    if (Row.File >= IsWanted.size() || !IsWanted[Row.File] || Row.Line < Line ||
        Row.Line > Nearest)
      return;
    if (std::exchange(Nearest, Row.Line) != Row.Line)
      Found.clear();
    Found.push_back(Row.Address);
  });
  return Found;
}

} // namespace fastindex
