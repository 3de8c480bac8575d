#ifndef FASTINDEX_SYMBOLIZE_DIE_H
#define FASTINDEX_SYMBOLIZE_DIE_H

#include "fastindex/dwarf/Ranges.h"
#include "fastindex/dwarf/UnitReader.h"

namespace fastindex {

class DwarfUnit;

/// A DIE in any of a program's debug files. A cheap view, valid as long as the
/// DebugInfo. A null or damaged DIE has no tag and no attributes.
class Die {
public:
  Die() = default;
  Die(const DwarfUnit &In, uint64_t Offset);

  explicit operator bool() const { return Kind; }
  bool operator==(const Die &) const = default;

  const DwarfUnit &unit() const { return *In; }
  uint64_t offset() const { return Offset; }
  dw::Tag tag() const { return Kind ? Kind->Tag : dw::DW_TAG_null; }
  /// A function, or an inlined copy of one.
  bool isFunction() const {
    return tag() == dw::DW_TAG_subprogram ||
           tag() == dw::DW_TAG_inlined_subroutine;
  }

  std::optional<FormValue> find(dw::Attribute Name) const;
  /// An unsigned constant.
  std::optional<uint64_t> number(dw::Attribute Name) const;
  std::optional<uint64_t> address(dw::Attribute Name) const;
  /// Null if there is none.
  const char *string(dw::Attribute Name) const;
  Die target(dw::Attribute Name) const;

  /// This DIE, or its nearest origin or specification, that has one of \p
  /// Names.
  Die holderOf(llvm::ArrayRef<dw::Attribute> Names) const;
  /// These two are inherited. Null if there is none.
  const char *name() const;
  const char *linkageName() const;

  /// Appends the addresses of its code. False if they are damaged.
  bool ranges(llvm::SmallVectorImpl<AddressRange> &Out) const;
  /// The expressions of `DW_AT_location`.
  llvm::SmallVector<Bytes, 2> locations() const;
  /// The size in bytes of a type, or of the type of a variable. None if it is
  /// incomplete, or known only at run time.
  std::optional<uint64_t> typeSize() const;

  /// Calls \p Visit for each DIE below this one in order, its children at depth
  /// 1. Skips what is below a DIE for which it returns false.
  void walk(llvm::function_ref<bool(Die, size_t Depth)> Visit) const;

private:
  /// At the first attribute.
  Cursor attributes() const;

  const DwarfUnit *In = nullptr;
  uint64_t Offset = 0;
  const Abbrev *Kind = nullptr;
};

} // namespace fastindex

#endif
