#include "lines/UnitDies.h"

using namespace llvm;

namespace fastindex::lines {

static Bytes from(Bytes Section, uint64_t Offset) {
  return Section.drop_front(std::min<uint64_t>(Offset, Section.size()));
}

Error UnitDies::readRoot() {
  const Sections &All = Reader->file().sections();
  Encoding Params = Reader->unit().Params;
  Lists.Params = Params;
  Lists.Data =
      All[Params.Version >= 5 ? SectionKind::RngLists : SectionKind::Ranges];
  Lists.Addresses = {{}, Params.AddressSize, All.LittleEndian};
  std::optional<FormValue> Base;
  auto Note = [&](dw::Attribute Name, const FormValue &Value) {
    if (Name == dw::DW_AT_addr_base || Name == dw::DW_AT_GNU_addr_base)
      Lists.Addresses.Table = from(All[SectionKind::Addr], Value.Number);
    else if (Name == dw::DW_AT_rnglists_base)
      Lists.Base = Value.Number;
    else if (Name == dw::DW_AT_GNU_ranges_base)
      SplitRangesBase = Value.Number;
    else if (Name == dw::DW_AT_low_pc || (Name == dw::DW_AT_entry_pc && !Base))
      Base = Value;
  };
  if (Error E = Reader->readDie(Reader->unit().FirstDie, Note).takeError())
    return E;
  Lists.BaseAddress = Base ? address(*Base).value_or(0) : 0;
  return Error::success();
}

Error UnitDies::readAbbrevs(const UnitTable &File, const Unit &U) {
  if (Error E = Abbrevs.parse(File.sections(), U.AbbrevOffset, U.Params))
    return E;
  return UnitReader::create(File, U, Abbrevs).moveInto(Reader);
}

Expected<std::unique_ptr<UnitDies>> UnitDies::open(const UnitTable &File,
                                                   const Unit &U) {
  std::unique_ptr<UnitDies> New(new UnitDies);
  if (Error E = New->readAbbrevs(File, U))
    return E;
  if (Error E = New->readRoot())
    return E;
  return New;
}

Expected<std::unique_ptr<UnitDies>>
UnitDies::openSplit(const UnitTable &File, const Unit &U,
                    const SearchRules &Rules) const {
  std::unique_ptr<UnitDies> New(new UnitDies);
  if (Error E = New->readAbbrevs(File, U))
    return E;
  New->Lists = Lists;
  New->Lists.Params = U.Params;
  New->Lists.Base = Rules.IgnoresRangesBase ? 0 : SplitRangesBase;
  if (U.Params.Version >= 5) {
    New->Lists.Data =
        from(File.sections()[SectionKind::RngLists],
             U.Package ? U.Package->offset(SectionKind::RngLists) : 0);
    New->Lists.Base = listHeaderSize(U.Params);
  }
  return New;
}

Expected<RangeList> UnitDies::list(const FormValue &Value, uint64_t Die) const {
  RangeList Ranges;
  if (!readRanges(Lists, Value, Ranges))
    return Reader->error(Die, "its list of ranges is damaged");
  return Ranges;
}

Expected<std::optional<RangeList>> UnitDies::ranges(uint64_t Die) const {
  std::optional<FormValue> Low, High, List;
  auto Note = [&](dw::Attribute Name, const FormValue &Value) {
    if (Name == dw::DW_AT_low_pc)
      Low = Value;
    else if (Name == dw::DW_AT_high_pc)
      High = Value;
    else if (Name == dw::DW_AT_ranges)
      List = Value;
  };
  if (Error E = Reader->readDie(Die, Note).takeError())
    return E;
  if (List)
    return list(*List, Die);
  if (!Low || !High)
    return std::nullopt;
  std::optional<uint64_t> Begin = address(*Low);
  if (!Begin)
    return Reader->error(Die, "its address cannot be read");
  uint64_t End = address(*High).value_or(*Begin + High->Number);
  if (*Begin >= End)
    return std::nullopt;
  return RangeList{{*Begin, End}};
}

} // namespace fastindex::lines
