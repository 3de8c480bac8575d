#include "fastindex/dwarf/UnitReader.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

Error UnitReader::checkSize(const UnitTable &File, const Unit &U) {
  if (U.size() > MaxSize)
    return File.sections().error(U.Section, U.Offset,
                                 "the unit is larger than the limit of 2 GiB");
  return Error::success();
}

Expected<UnitReader> UnitReader::create(const UnitTable &File, const Unit &U,
                                        const AbbrevTable &Abbrevs) {
  if (Error E = checkSize(File, U))
    return E;
  UnitReader Reader;
  Reader.File = &File;
  Reader.Header = &U;
  Reader.Abbrevs = &Abbrevs;
  Reader.Data = File.sections()[U.Section].take_front(U.End);
  Reader.StrOffsetSize = U.Params.OffsetSize;
  if (!U.isTypeUnit())
    Reader.DwoId = U.Signature;
  if (U.FirstDie == U.End)
    return Reader;
  auto Visit = [&](Attribute Name, const FormValue &Value) {
    if (Name == DW_AT_language)
      Reader.Language = Value.Number;
    else if (Name == DW_AT_str_offsets_base)
      Reader.StrOffsetsBase = Value.Number;
    else if (Name == DW_AT_GNU_dwo_id)
      Reader.DwoId = Value.Number;
  };
  if (Error E = Reader.readDie(U.FirstDie, Visit).takeError())
    return E;
  if (File.sections().IsSplit)
    Reader.readSplitStrOffsetsHeader();
  return Reader;
}

/// A split unit has no attribute for it: its offsets follow the header.
void UnitReader::readSplitStrOffsetsHeader() {
  const Sections &All = File->sections();
  Cursor In(All[SectionKind::StrOffsets],
            Header->Package ? Header->Package->offset(SectionKind::StrOffsets)
                            : 0,
            All.LittleEndian);
  if (Header->Params.Version >= 5) {
    In.initialLength(StrOffsetSize);
    In.skip(4);
  }
  StrOffsetsBase = In.offset();
}

Expected<SplitRef> UnitReader::splitRef() const {
  // Like LLDB, takes the first attribute of each kind, and GNU's name first.
  constexpr Attribute Wanted[] = {DW_AT_GNU_dwo_name, DW_AT_dwo_name,
                                  DW_AT_comp_dir};
  std::array<std::optional<FormValue>, std::size(Wanted)> Values;
  auto Visit = [&](Attribute Name, const FormValue &Value) {
    for (auto [Each, First] : zip(Wanted, Values))
      if (Each == Name && !First)
        First = Value;
  };
  if (Error E = readDie(Header->FirstDie, Visit).takeError())
    return E;
  std::array<const char *, std::size(Wanted)> Texts = {};
  for (auto [Value, Text] : zip(Values, Texts))
    if (Error E = string(Value.value_or(FormValue()), Header->FirstDie)
                      .moveInto(Text))
      return E;
  const char *Name = Texts[0] ? Texts[0] : Texts[1], *Dir = Texts[2];
  constexpr size_t MaxPath = 4096;
  for (const char *Path : {Name, Dir})
    if (Path && strnlen(Path, MaxPath) == MaxPath)
      return error(Header->FirstDie, "the split file's path is too long");
  SplitRef Ref{DwoId.value_or(0), Name ? Name : "", std::nullopt,
               Name != nullptr};
  if (Dir)
    Ref.CompDir = Dir;
  return Ref;
}

Expected<const char *> UnitReader::string(const FormValue &Value,
                                          uint64_t Die) const {
  const char *Text = nullptr;
  switch (Value.Form) {
  case DW_FORM_string:
    return reinterpret_cast<const char *>(Value.Block.data());
  case DW_FORM_strp:
    Text = File->string(SectionKind::Str, Value.Number);
    break;
  case DW_FORM_line_strp:
    Text = File->string(SectionKind::LineStr, Value.Number);
    break;
  case DW_FORM_strx:
  case DW_FORM_strx1:
  case DW_FORM_strx2:
  case DW_FORM_strx3:
  case DW_FORM_strx4:
  case DW_FORM_GNU_str_index:
    Text = indexedString(Value.Number);
    break;
  default:
    return nullptr;
  }
  if (!Text)
    return error(Die, "a string lies outside the string section");
  return Text;
}

Expected<DieAddress> UnitReader::reference(const FormValue &Value,
                                           uint64_t Die) const {
  switch (Value.Form) {
  case DW_FORM_ref1:
  case DW_FORM_ref2:
  case DW_FORM_ref4:
  case DW_FORM_ref8:
  case DW_FORM_ref_udata:
    if (!Header->contains(Header->Offset + Value.Number))
      return error(Die, "a reference leaves its unit");
    return DieAddress{Header, Header->Offset + Value.Number};
  case DW_FORM_ref_addr:
    if (const Unit *Target = File->unitContaining(Value.Number))
      return DieAddress{Target, Value.Number};
    return error(Die, "a reference points into no unit");
  case DW_FORM_ref_sig8:
    if (const Unit *Target = File->findTypeUnit(Value.Number))
      return DieAddress{Target, Target->TypeDie};
    return DieAddress();
  default:
    return DieAddress();
  }
}

Error UnitReader::badDie(uint64_t Offset) const {
  Cursor In = cursor(Offset);
  uint64_t Code = In.uleb();
  if (const Abbrev *Kind = Abbrevs->find(Code)) {
    for (const AttributeSpec &Spec : Abbrevs->specs(*Kind))
      if (shapeOf(Spec.Form, Header->Params).Layout == FormLayout::Unknown)
        return error(Offset, "unknown form 0x" + Twine::utohexstr(Spec.Form));
  } else if (!In.failed()) {
    return error(Offset, "unknown abbreviation code " + Twine(Code));
  }
  return error(Offset, "the DIE runs past its unit");
}

Error UnitReader::tooDeep(uint64_t Offset) const {
  return error(Offset, "DIEs nest deeper than the limit of " + Twine(MaxDepth));
}

} // namespace fastindex
