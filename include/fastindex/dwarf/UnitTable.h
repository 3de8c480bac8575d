#ifndef FASTINDEX_DWARF_UNITTABLE_H
#define FASTINDEX_DWARF_UNITTABLE_H

#include "fastindex/dwarf/Form.h"
#include "fastindex/dwarf/PackageIndex.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace fastindex {

/// A unit's header. Offsets count from the start of its section.
struct Unit {
  /// Info or Types.
  SectionKind Section = SectionKind::Info;
  uint8_t Type = 0;
  Encoding Params;
  uint64_t Offset = 0, FirstDie = 0, End = 0;
  uint64_t AbbrevOffset = 0;
  /// A type signature, or a DWO id from the header or the package index.
  std::optional<uint64_t> Signature;
  /// The DIE that a type unit defines.
  uint64_t TypeDie = 0;
  const PackageRow *Package = nullptr;
  /// Units with the same number can share one AbbrevTable.
  uint32_t AbbrevGroup = 0;

  uint64_t size() const { return End - Offset; }
  bool contains(uint64_t Die) const { return Die >= FirstDie && Die < End; }
  bool isTypeUnit() const {
    return Type == dw::DW_UT_type || Type == dw::DW_UT_split_type;
  }
};

/// The units of one object, `.dwo` file or package. Immutable.
class UnitTable {
public:
  using DamageHandler = llvm::function_ref<void(llvm::Error)>;

  /// Reads the unit headers and the package index, and nothing else. With \p
  /// OnDamage, damage is no failure, and the units that it spares are kept.
  static llvm::Expected<std::unique_ptr<UnitTable>>
  create(Sections Data, DamageHandler OnDamage = nullptr);

  const Sections &sections() const { return Data; }
  /// Those of `.debug_info`, then those of `.debug_types`.
  llvm::ArrayRef<Unit> units() const { return Units; }
  size_t indexOf(const Unit &U) const { return &U - Units.data(); }
  size_t numAbbrevGroups() const { return NumAbbrevGroups; }
  bool isPackage() const { return !CompileRows.empty(); }

  /// The unit of `.debug_info` that holds a DIE.
  const Unit *unitContaining(uint64_t Die) const;
  const Unit *findTypeUnit(uint64_t Signature) const;
  /// The compile unit that a package has for a skeleton.
  const Unit *findPackagedUnit(uint64_t DwoId) const;

  /// Null if \p Offset starts no string of that section.
  const char *string(SectionKind Kind, uint64_t Offset) const {
    Bytes Strings = Data[Kind];
    return Offset < Strings.size()
               ? reinterpret_cast<const char *>(Strings.data()) + Offset
               : nullptr;
  }

private:
  using UnitsBySignature = std::vector<std::pair<uint64_t, const Unit *>>;

  UnitTable() = default;
  void readHeaders(SectionKind Kind, DamageHandler Report);
  llvm::Error readHeader(Unit &U) const;
  void applyPackageIndex(DamageHandler Report);
  void groupByAbbrevs();

  Sections Data;
  std::vector<Unit> Units;
  std::vector<PackageRow> CompileRows, TypeRows;
  UnitsBySignature TypeUnits, PackagedUnits;
  size_t NumAbbrevGroups = 0;
};

} // namespace fastindex

#endif
