#ifndef FASTINDEX_INDEX_ROW_H
#define FASTINDEX_INDEX_ROW_H

#include "llvm/ADT/StringRef.h"
#include <compare>
#include <optional>

namespace fastindex {

/// LLDB's eight tables, in its order.
enum class Table : uint8_t {
  Basenames,
  Fullnames,
  Methods,
  Selectors,
  ObjCClasses,
  Globals,
  Types,
  Namespaces,
};
constexpr Table AllTables[] = {
    Table::Basenames,   Table::Fullnames, Table::Methods, Table::Selectors,
    Table::ObjCClasses, Table::Globals,   Table::Types,   Table::Namespaces};
constexpr size_t NumTables = std::size(AllTables);

/// The heading that LLDB's `image dump symfile` gives the table.
llvm::StringRef tableTitle(Table Which);

/// One bit for each table.
using TableSet = uint8_t;
template <class... Tables> constexpr TableSet tableSet(Tables... Which) {
  return (TableSet(1U << unsigned(Which)) | ...);
}
constexpr TableSet EveryTable = 0xff;

/// Names a DIE. The bits are part of the cache format.
class DieRef {
public:
  /// The file index of a package.
  static constexpr uint32_t PackageFile = 0x3fffff;
  static constexpr uint64_t MaxOffset = (uint64_t(1) << 40) - 1;

  DieRef() = default;
  explicit DieRef(uint64_t Bits) : Bits(Bits) {}
  /// \p File is none for the main file, or the index of a `.dwo`'s skeleton.
  DieRef(std::optional<uint32_t> File, bool InTypes, uint64_t Offset)
      : Bits(Offset | (File ? uint64_t(*File) << 40 | HasFile : 0) |
             uint64_t(InTypes) << 63) {}

  uint64_t bits() const { return Bits; }
  uint64_t offset() const { return Bits & MaxOffset; }
  /// In `.debug_types`.
  bool inTypes() const { return Bits >> 63; }
  std::optional<uint32_t> file() const {
    if (Bits & HasFile)
      return Bits >> 40 & PackageFile;
    return std::nullopt;
  }
  /// Such as `00000002/INFO/0000001f`.
  std::string str() const;

  bool operator==(const DieRef &) const = default;
  std::strong_ordering operator<=>(const DieRef &Other) const {
    return std::tuple(file(), inTypes(), offset()) <=>
           std::tuple(Other.file(), Other.inTypes(), Other.offset());
  }

private:
  static constexpr uint64_t HasFile = uint64_t(1) << 62;
  uint64_t Bits = 0;
};

struct Row {
  static constexpr uint32_t NoSkeleton = UINT32_MAX;

  DieRef Ref;
  /// The index in the main file of the skeleton that leads to the DIE.
  uint32_t Skeleton = NoSkeleton;
  /// What RowFilter tests: the key of a function's linkage name or of a type's
  /// parent scope. Zero if there is none to be sure of.
  uint32_t Key = 0;
};

} // namespace fastindex

#endif
