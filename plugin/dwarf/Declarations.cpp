#include "fastindex/dwarf/Declarations.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::dwarf;
namespace path = llvm::sys::path;

namespace fastindex {

Expected<Declarations> Declarations::create(Sections Joined) {
  Declarations New;
  if (Error E = UnitTable::create(std::move(Joined)).moveInto(New.File))
    return E;
  return New;
}

Expected<Declarations::KnownUnit> Declarations::read(const Unit &U) {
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

Declarations::KnownUnit *Declarations::open(const Unit &U) {
  auto [Slot, IsNew] = Units.try_emplace(&U);
  std::optional<KnownUnit> &Known = Slot->second;
  if (IsNew)
    Known = expectedToOptional(read(U));
  return Known ? &*Known : nullptr;
}

std::string Declarations::KnownUnit::pathOf(uint64_t Number) const {
  SmallString<256> Path(
      Files->path(Number, CompDir, PathStyle::Absolute).value_or(""));
  path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(Path);
}

uint64_t Declarations::KnownUnit::numberOf(StringRef Path) const {
  StringRef Name = path::filename(Path);
  for (auto [Number, Each] : enumerate(Files->Files))
    if (StringRef(Each.Name).ends_with(Name) && pathOf(Number) == Path)
      return Number;
  return NoFile;
}

void Declarations::visit(uint64_t Die, Visitor Visit) {
  // Compilers make two links at most. A cycle must end.
  constexpr unsigned MaxLinks = 16;
  DieAddress Next{File->unitContaining(Die), Die};
  for (unsigned Links = 0; Next.In && Links <= MaxLinks; ++Links) {
    DieAddress At = std::exchange(Next, {});
    KnownUnit *In = open(*At.In);
    if (!In)
      return;
    auto Follow = [&](Attribute Name, const FormValue &Value) {
      if (Name == DW_AT_abstract_origin || Name == DW_AT_specification)
        Next = expectedToOptional(In->Reader.reference(Value, At.Offset))
                   .value_or(DieAddress());
      Visit(*In, Name, Value);
    };
    consumeError(In->Reader.readDie(At.Offset, Follow).takeError());
  }
}

std::optional<uint64_t> Declarations::inlinedFileOf(uint64_t Die) {
  KnownUnit *Caller = nullptr, *From = nullptr;
  uint64_t Number = 0;
  visit(Die, [&](KnownUnit &In, Attribute Name, const FormValue &Value) {
    if (!Caller)
      Caller = &In;
    if (Name == DW_AT_decl_file && !From)
      std::tie(From, Number) = std::pair(&In, Value.Number);
  });
  const LineHeader::File *Declared =
      From && From->IsPartial ? From->Files->file(Number) : nullptr;
  if (!Declared)
    return std::nullopt;
  auto [Known, IsNew] = Caller->Numbers.try_emplace(Declared);
  if (IsNew)
    Known->second = Caller->numberOf(From->pathOf(Number));
  return Known->second;
}

uint64_t Declarations::identityOf(uint64_t Die) {
  hash_code Identity = 0;
  visit(Die, [&](KnownUnit &In, Attribute Name, const FormValue &Value) {
    if (Name == DW_AT_decl_line)
      Identity = hash_combine(Identity, Value.Number);
    else if (Name == DW_AT_name || Name == DW_AT_linkage_name)
      Identity = hash_combine(
          Identity, StringRef(expectedToOptional(In.Reader.string(Value, Die))
                                  .value_or(nullptr)));
  });
  return Identity;
}

} // namespace fastindex
