#include "fastindex/dwarf/UnitTable.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace fastindex {

static constexpr uint64_t MinHeaderSize = 11;

/// The first value for \p Key in a list sorted by key.
template <class T>
static const T *findFirst(const std::vector<std::pair<uint64_t, const T *>> &In,
                          uint64_t Key) {
  auto Found = partition_point(In, [&](auto &P) { return P.first < Key; });
  return Found != In.end() && Found->first == Key ? Found->second : nullptr;
}

Expected<std::unique_ptr<UnitTable>> UnitTable::create(Sections Data,
                                                       DamageHandler OnDamage) {
  std::unique_ptr<UnitTable> File(new UnitTable);
  // With an unterminated tail cut off, every offset starts a C string.
  for (SectionKind Kind : {SectionKind::Str, SectionKind::LineStr})
    while (!Data[Kind].empty() && Data[Kind].back())
      Data[Kind] = Data[Kind].drop_back();
  File->Data = std::move(Data);
  Error First = Error::success();
  auto Report = [&](Error Damage) {
    if (Damage && OnDamage)
      OnDamage(std::move(Damage));
    else if (First)
      consumeError(std::move(Damage));
    else
      First = std::move(Damage);
  };
  if (File->Data.IsSplit) {
    // Without it, no unit of a package can be read.
    if (Error E = readPackageIndex(File->Data, SectionKind::CuIndex)
                      .moveInto(File->CompileRows))
      return joinErrors(std::move(First), std::move(E));
    Report(readPackageIndex(File->Data, SectionKind::TuIndex)
               .moveInto(File->TypeRows));
  }
  for (SectionKind Kind : {SectionKind::Info, SectionKind::Types})
    File->readHeaders(Kind, Report);
  File->applyPackageIndex(Report);
  if (First)
    return First;
  File->groupByAbbrevs();

  for (const Unit &U : File->Units)
    if (U.Signature && (U.isTypeUnit() || U.Package))
      (U.isTypeUnit() ? File->TypeUnits : File->PackagedUnits)
          .emplace_back(*U.Signature, &U);
  sort(File->TypeUnits);
  sort(File->PackagedUnits);
  return File;
}

/// After an error, \p U has an end if its length fits, and a first DIE if it
/// can be read all the same.
Error UnitTable::readHeader(Unit &U) const {
  auto Damage = [&](const Twine &Problem) {
    return Data.error(U.Section, U.Offset, Problem);
  };
  Cursor In(Data[U.Section], U.Offset, Data.LittleEndian);
  Encoding &Params = U.Params;
  uint64_t Length = In.initialLength(Params.OffsetSize);
  if (!In.has(Length))
    return Damage("the unit runs past the section");
  U.End = In.offset() + Length;

  Params.Version = In.u16();
  if (Params.Version < 2 || Params.Version > 5)
    return Damage("unknown DWARF version " + Twine(Params.Version));
  if (Params.Version == 5) {
    U.Type = In.u8();
    Params.AddressSize = In.u8();
    U.AbbrevOffset = In.sized(Params.OffsetSize);
  } else {
    U.Type =
        U.Section == SectionKind::Types ? dw::DW_UT_type : dw::DW_UT_compile;
    U.AbbrevOffset = In.sized(Params.OffsetSize);
    Params.AddressSize = In.u8();
  }
  if (U.isTypeUnit() || U.Type == dw::DW_UT_skeleton ||
      U.Type == dw::DW_UT_split_compile)
    U.Signature = In.u64();
  if (U.isTypeUnit())
    U.TypeDie = U.Offset + In.sized(Params.OffsetSize);

  if (In.offset() <= U.End && is_contained({2, 4, 8}, Params.AddressSize) &&
      (!U.isTypeUnit() || (U.TypeDie >= In.offset() && U.TypeDie < U.End)))
    U.FirstDie = In.offset();
  return U.FirstDie && dw::isUnitType(U.Type) ? Error::success()
                                              : Damage("malformed unit header");
}

void UnitTable::readHeaders(SectionKind Kind, DamageHandler Report) {
  Bytes Section = Data[Kind];
  // A package's index says where units start, whatever a length may claim.
  std::vector<uint64_t> Starts;
  if (Section.size() <= UINT32_MAX)
    for (const PackageRow &Row :
         concat<const PackageRow>(CompileRows, TypeRows))
      if (Row.size(Kind))
        Starts.push_back(Row.offset(Kind));
  sort(Starts);

  for (uint64_t Offset = 0; Offset < Section.size();) {
    // The sections of LLDB's own JIT end in padding.
    if (Offset && all_of(Section.drop_front(Offset),
                         [](uint8_t Byte) { return Byte == 0; }))
      return;
    Unit U{.Section = Kind, .Offset = Offset};
    Report(readHeader(U));
    if (U.FirstDie)
      Units.push_back(U);
    auto Listed = upper_bound(Starts, Offset);
    Offset = Listed == Starts.end() ? Section.size() : *Listed;
    // A length too short for any header shows that this is no header at all.
    if (U.FirstDie || U.End >= U.Offset + MinHeaderSize)
      Offset = std::min(Offset, U.End);
  }
}

void UnitTable::applyPackageIndex(DamageHandler Report) {
  if (CompileRows.empty() && TypeRows.empty())
    return;

  std::vector<std::pair<uint64_t, const PackageRow *>> ById, ByOffset, Types;
  for (const PackageRow &Row : CompileRows) {
    ById.emplace_back(Row.Signature, &Row);
    ByOffset.emplace_back(Row.offset(SectionKind::Info), &Row);
  }
  for (const PackageRow &Row : TypeRows)
    Types.emplace_back(Row.Signature, &Row);
  for (auto *List : {&ById, &ByOffset, &Types})
    sort(*List);

  for (Unit &U : Units) {
    // Offsets in the index wrap in a package over 4 GiB, so they only stand in
    // for the id that a DWARF 4 header lacks.
    U.Package = U.Signature
                    ? findFirst(U.isTypeUnit() ? Types : ById, *U.Signature)
                    : findFirst(ByOffset, uint32_t(U.Offset));
    if (!U.Package || U.AbbrevOffset ||
        U.Package->size(U.Section) != U.size()) {
      Report(Data.error(U.Section, U.Offset,
                        "the unit does not match the package index"));
      U.Package = nullptr;
      continue;
    }
    U.Signature = U.Package->Signature;
    U.AbbrevOffset = U.Package->offset(SectionKind::Abbrev);
  }
  erase_if(Units, [](const Unit &U) { return !U.Package; });
}

void UnitTable::groupByAbbrevs() {
  DenseMap<std::tuple<uint64_t, uint16_t, uint8_t, uint8_t>, uint32_t> Groups;
  for (Unit &U : Units) {
    auto [Version, AddressSize, OffsetSize] = U.Params;
    U.AbbrevGroup =
        Groups
            .try_emplace({U.AbbrevOffset, Version, AddressSize, OffsetSize},
                         Groups.size())
            .first->second;
  }
  NumAbbrevGroups = Groups.size();
}

const Unit *UnitTable::unitContaining(uint64_t Die) const {
  auto Found = partition_point(Units, [&](const Unit &U) {
    return U.Section == SectionKind::Info && U.End <= Die;
  });
  return Found != Units.end() && Found->Section == SectionKind::Info &&
                 Found->contains(Die)
             ? &*Found
             : nullptr;
}

const Unit *UnitTable::findTypeUnit(uint64_t Signature) const {
  return findFirst(TypeUnits, Signature);
}

const Unit *UnitTable::findPackagedUnit(uint64_t DwoId) const {
  return findFirst(PackagedUnits, DwoId);
}

} // namespace fastindex
