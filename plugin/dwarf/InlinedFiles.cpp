#include "fastindex/dwarf/InlinedFiles.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::dwarf;
namespace path = llvm::sys::path;

namespace fastindex {

Expected<InlinedFiles> InlinedFiles::create(Sections Joined) {
  InlinedFiles New;
  if (Error E = UnitTable::create(std::move(Joined)).moveInto(New.File))
    return E;
  return New;
}

Expected<InlinedFiles::KnownUnit> InlinedFiles::read(const Unit &U) {
  if (!Abbrevs.contains(U.AbbrevGroup)) {
    AbbrevTable Table;
    if (Error E = Table.parse(File->sections(), U.AbbrevOffset, U.Params))
      return E;
    Abbrevs[U.AbbrevGroup] = std::move(Table);
  }
  Expected<UnitReader> Reader =
      UnitReader::create(*File, U, Abbrevs[U.AbbrevGroup]);
  if (!Reader)
    return Reader.takeError();
  auto Text = [&](const FormValue &Value) {
    return expectedToOptional(Reader->string(Value, U.FirstDie))
        .value_or(nullptr);
  };
  KnownUnit New{*Reader};
  uint64_t Lines = File->sections()[SectionKind::Line].size();
  Expected<const Abbrev *> Root =
      Reader->readDie(U.FirstDie, [&](Attribute Name, const FormValue &Value) {
        if (Name == DW_AT_stmt_list)
          Lines = Value.Number;
        else if (Name == DW_AT_comp_dir)
          New.CompDir = Text(Value);
      });
  if (!Root)
    return Root.takeError();
  New.IsPartial = *Root && (*Root)->Tag == DW_TAG_partial_unit;
  if (!FileLists.contains(Lines)) {
    Expected<LineHeader> List =
        LineHeader::parse(File->sections(), Lines, Text);
    if (!List)
      return List.takeError();
    FileLists[Lines] = std::move(*List);
  }
  New.Files = &FileLists[Lines];
  return New;
}

InlinedFiles::KnownUnit *InlinedFiles::open(const Unit &U) {
  auto [Slot, IsNew] = Units.try_emplace(&U);
  std::optional<KnownUnit> &Known = Slot->second;
  if (IsNew)
    Known = expectedToOptional(read(U));
  return Known ? &*Known : nullptr;
}

std::string InlinedFiles::KnownUnit::pathOf(uint64_t Number) const {
  SmallString<256> Path(
      Files->path(Number, CompDir, PathStyle::Absolute).value_or(""));
  path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(Path);
}

uint64_t InlinedFiles::KnownUnit::numberOf(StringRef Path) const {
  StringRef Name = path::filename(Path);
  for (auto [Number, Each] : enumerate(Files->Files))
    if (StringRef(Each.Name).ends_with(Name) && pathOf(Number) == Path)
      return Number;
  return NoFile;
}

std::optional<uint64_t> InlinedFiles::fileOf(uint64_t Die) {
  // Compilers make two links at most. A cycle must end.
  constexpr unsigned MaxLinks = 16;
  const Unit *Caller = File->unitContaining(Die);
  KnownUnit *From = nullptr;
  std::optional<uint64_t> Number;
  DieAddress Next{Caller, Die};
  for (unsigned Links = 0; !Number; ++Links) {
    DieAddress At = std::exchange(Next, {});
    From = At.In && Links <= MaxLinks ? open(*At.In) : nullptr;
    auto Visit = [&](Attribute Name, const FormValue &Value) {
      if (Name == DW_AT_decl_file)
        Number = Value.Number;
      else if (Name == DW_AT_abstract_origin || Name == DW_AT_specification)
        Next = expectedToOptional(From->Reader.reference(Value, At.Offset))
                   .value_or(DieAddress());
    };
    if (!From ||
        errorToBool(From->Reader.readDie(At.Offset, Visit).takeError()))
      return std::nullopt;
  }
  const LineHeader::File *Declared = From->Files->file(*Number);
  if (!From->IsPartial || !Declared)
    return std::nullopt;
  KnownUnit &Into = *open(*Caller);
  auto [Known, IsNew] = Into.Numbers.try_emplace(Declared);
  if (IsNew)
    Known->second = Into.numberOf(From->pathOf(*Number));
  return Known->second;
}

} // namespace fastindex
