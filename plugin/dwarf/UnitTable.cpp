#include "fastindex/dwarf/UnitTable.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace fastindex {

/// The first value for \p Key in a list sorted by key.
template <class T>
static const T *findFirst(const std::vector<std::pair<uint64_t, const T *>> &In,
                          uint64_t Key) {
  auto Found = partition_point(In, [&](auto &P) { return P.first < Key; });
  return Found != In.end() && Found->first == Key ? Found->second : nullptr;
}

Expected<std::unique_ptr<UnitTable>> UnitTable::create(Sections Data) {
  std::unique_ptr<UnitTable> File(new UnitTable);
  // With an unterminated tail cut off, every offset starts a C string.
  for (SectionKind Kind : {SectionKind::Str, SectionKind::LineStr})
    while (!Data[Kind].empty() && Data[Kind].back())
      Data[Kind] = Data[Kind].drop_back();
  File->Data = std::move(Data);
  for (SectionKind Kind : {SectionKind::Info, SectionKind::Types})
    if (Error E = File->readHeaders(Kind))
      return E;
  if (File->Data.IsSplit)
    if (Error E = File->applyPackageIndex())
      return E;
  File->groupByAbbrevs();

  for (const Unit &U : File->Units)
    if (U.Signature && (U.isTypeUnit() || U.Package))
      (U.isTypeUnit() ? File->TypeUnits : File->PackagedUnits)
          .emplace_back(*U.Signature, &U);
  sort(File->TypeUnits);
  sort(File->PackagedUnits);
  return File;
}

Error UnitTable::readHeaders(SectionKind Kind) {
  for (Cursor In(Data[Kind], 0, Data.LittleEndian); !In.atEnd();) {
    // The sections of LLDB's own JIT end in padding.
    if (In.offset() && all_of(Data[Kind].drop_front(In.offset()),
                              [](uint8_t Byte) { return Byte == 0; }))
      break;
    Unit U;
    U.Section = Kind;
    U.Offset = In.offset();
    Encoding &Params = U.Params;
    uint64_t Length = In.initialLength(Params.OffsetSize);
    if (!In.has(Length))
      return Data.error(Kind, U.Offset, "the unit runs past the section");
    U.End = In.offset() + Length;

    Params.Version = In.u16();
    if (Params.Version < 2 || Params.Version > 5)
      return Data.error(Kind, U.Offset,
                        "unknown DWARF version " + Twine(Params.Version));
    if (Params.Version == 5) {
      U.Type = In.u8();
      Params.AddressSize = In.u8();
      U.AbbrevOffset = In.sized(Params.OffsetSize);
    } else {
      U.Type = Kind == SectionKind::Types ? dw::DW_UT_type : dw::DW_UT_compile;
      U.AbbrevOffset = In.sized(Params.OffsetSize);
      Params.AddressSize = In.u8();
    }
    if (U.isTypeUnit() || U.Type == dw::DW_UT_skeleton ||
        U.Type == dw::DW_UT_split_compile)
      U.Signature = In.u64();
    if (U.isTypeUnit())
      U.TypeDie = U.Offset + In.sized(Params.OffsetSize);
    U.FirstDie = In.offset();

    if (U.FirstDie > U.End || !dw::isUnitType(U.Type) ||
        !is_contained({2, 4, 8}, Params.AddressSize) ||
        (U.isTypeUnit() && !U.contains(U.TypeDie)))
      return Data.error(Kind, U.Offset, "malformed unit header");
    In.skip(U.End - U.FirstDie);
    Units.push_back(U);
  }
  return Error::success();
}

Error UnitTable::applyPackageIndex() {
  if (Error E =
          readPackageIndex(Data, SectionKind::CuIndex).moveInto(CompileRows))
    return E;
  if (Error E = readPackageIndex(Data, SectionKind::TuIndex).moveInto(TypeRows))
    return E;
  if (CompileRows.empty() && TypeRows.empty())
    return Error::success();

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
    if (!U.Package || U.AbbrevOffset || U.Package->size(U.Section) != U.size())
      return Data.error(U.Section, U.Offset,
                        "the unit does not match the package index");
    U.Signature = U.Package->Signature;
    U.AbbrevOffset = U.Package->offset(SectionKind::Abbrev);
  }
  return Error::success();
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
