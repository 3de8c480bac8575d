#include "lines/Origins.h"

using namespace llvm;

namespace fastindex::lines {

/// Compilers make chains of three.
static constexpr unsigned LongestChain = 32;

Expected<Origins::Attributes> Origins::read(Die Of) {
  const UnitReader &Reader = Of.In->reader();
  if (!ReadsLeft--)
    return Reader.error(Of.Offset, "its origins do not end");
  Attributes All;
  auto Note = [&](dw::Attribute Name, const FormValue &Value) {
    All.emplace_back(Name, Value);
  };
  if (Error E = Reader.readDie(Of.Offset, Note).takeError())
    return E;
  return All;
}

Expected<Origins::Die> Origins::follow(Die From, const FormValue &Reference) {
  const UnitReader &Reader = From.In->reader();
  Expected<DieAddress> To = Reader.reference(Reference, From.Offset);
  if (!To)
    return To.takeError();
  if (To->In == &Home.reader().unit())
    return Die{&Home, To->Offset};
  if (!To->In || To->In->isTypeUnit() || &Reader.file() != &Index.file())
    return Reader.error(From.Offset, "its origin is in no compile unit");
  std::unique_ptr<UnitDies> &Other = Others[To->In];
  if (!Other)
    if (Error E = UnitDies::open(Index.file(), *To->In).moveInto(Other))
      return E;
  return Die{Other.get(), To->Offset};
}

Error Origins::gather(Die From, BlockFacts &Into) {
  Expected<Attributes> Own = read(From);
  if (!Own)
    return Own.takeError();
  std::optional<uint64_t> Low, High;
  bool HighIsSize = false;
  for (const auto &[Name, Value] : *Own) {
    auto KeepFirst = [&, Number = Value.Number](std::optional<uint32_t> &Fact) {
      Fact = Fact.value_or(Number);
    };
    switch (Name) {
    case dw::DW_AT_low_pc:
    case dw::DW_AT_entry_pc:
      Low = From.In->address(Value);
      if (!Low)
        return From.In->reader().error(From.Offset, "its address is relative");
      if (Name == dw::DW_AT_low_pc && std::exchange(HighIsSize, false))
        *High += *Low;
      break;
    case dw::DW_AT_high_pc:
      High = From.In->address(Value);
      HighIsSize = !High && !Low;
      High = High.value_or(Low.value_or(0) + Value.Number);
      break;
    case dw::DW_AT_ranges:
      if (Error E = From.In->list(Value, From.Offset).moveInto(Into.Ranges))
        return E;
      break;
    case dw::DW_AT_name:
      Into.HasName = true;
      break;
    case dw::DW_AT_linkage_name:
    case dw::DW_AT_MIPS_linkage_name:
      Into.HasLinkageName = true;
      break;
    case dw::DW_AT_decl_file:
      KeepFirst(Into.DeclFile);
      break;
    case dw::DW_AT_decl_line:
      KeepFirst(Into.DeclLine);
      break;
    case dw::DW_AT_call_file:
      KeepFirst(Into.CallFile);
      break;
    case dw::DW_AT_call_line:
      KeepFirst(Into.CallLine);
      break;
    case dw::DW_AT_call_column:
      KeepFirst(Into.CallColumn);
      break;
    default:
      break;
    }
  }
  if (Into.Ranges.empty() && Low && *Low != UINT64_MAX)
    Into.Ranges = {{*Low, std::max(*Low, High.value_or(0))}};
  if (!Into.Ranges.empty() && Into.HasName && Into.HasLinkageName)
    return Error::success();
  for (const auto &[Name, Value] : *Own)
    if (isOrigin(Name)) {
      Expected<Die> Origin = follow(From, Value);
      if (Error E = Origin ? gather(*Origin, Into) : Origin.takeError())
        return E;
    }
  return Error::success();
}

Expected<BlockFacts> Origins::describe(uint64_t Block) {
  ReadsLeft = LongestChain;
  BlockFacts Facts;
  if (Error E = gather({&Home, Block}, Facts))
    return E;
  return Facts;
}

Error Origins::gather(Die From, const SearchRules &Rules, TypeFacts &Into) {
  Expected<Attributes> Own = read(From);
  if (!Own)
    return Own.takeError();
  if (Rules.OriginsComeLast) {
    auto LeadsOn = [](const auto &Each) { return isOrigin(Each.first); };
    Attributes Last(make_filter_range(reverse(*Own), LeadsOn));
    erase_if(*Own, LeadsOn);
    append_range(*Own, Last);
  }
  for (const auto &[Name, Value] : *Own) {
    if (Name == dw::DW_AT_decl_file) {
      Into.FileOwner = From.In;
      Into.File = Value.Number;
    } else if (Name == dw::DW_AT_decl_line) {
      Into.Line = Value.Number;
    } else if (isOrigin(Name)) {
      Expected<Die> Origin = follow(From, Value);
      if (Error E = Origin ? gather(*Origin, Rules, Into) : Origin.takeError())
        return E;
    }
  }
  return Error::success();
}

Expected<Declaration> Origins::declarationOf(uint64_t Function,
                                             const SearchRules &Rules) {
  ReadsLeft = LongestChain;
  TypeFacts Facts;
  if (Error E = gather({&Home, Function}, Rules, Facts))
    return E;
  if (!Facts.FileOwner)
    return Declaration{{}, Facts.Line};
  if (Facts.FileOwner == &Home)
    return Declaration{Rows.path(Facts.File), Facts.Line};
  const Unit &Owner = Facts.FileOwner->reader().unit();
  auto [Files, IsNew] = OthersFiles.try_emplace(&Owner);
  if (IsNew)
    if (Error E = UnitFiles::open(Index, Index.file().indexOf(Owner))
                      .moveInto(Files->second))
      return E;
  return Declaration{Files->second.path(Facts.File), Facts.Line};
}

} // namespace fastindex::lines
