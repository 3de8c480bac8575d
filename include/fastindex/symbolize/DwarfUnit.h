#ifndef FASTINDEX_SYMBOLIZE_DWARFUNIT_H
#define FASTINDEX_SYMBOLIZE_DWARFUNIT_H

#include "fastindex/dwarf/LineTable.h"
#include "fastindex/support/Lazy.h"
#include "fastindex/symbolize/Die.h"

namespace fastindex {

class DebugInfo;
class SymbolizedFile;
struct Outline;

/// A unit, with the other sections and files that its DIEs lead to. Each is
/// read on first use, from any thread.
class DwarfUnit {
public:
  DwarfUnit(const SymbolizedFile &File, const UnitReader &Reader,
            const DwarfUnit *Skeleton);
  ~DwarfUnit();

  const DebugInfo &program() const;
  const UnitReader &reader() const { return Reader; }
  Die root() const { return {*this, Reader.unit().FirstDie}; }
  /// The unit of a skeleton in its `.dwo` or `.dwp` file; else this one.
  const DwarfUnit &split() const;

  /// Null if the value is no string.
  const char *string(const FormValue &Value) const;
  Die target(const FormValue &Value) const;
  const AddressPool &addresses() const { return Ranges.Addresses; }
  const ListSection &rangeLists() const { return Ranges; }
  ListSection locationLists() const;

  /// Both are null if the unit has no line table.
  const LineHeader *lineHeader() const;
  const LineTable *lineTable() const;
  /// A copy that the unit does not keep in memory.
  std::optional<LineTable> readLineTable() const;
  std::optional<std::string> filePath(uint64_t Index, PathStyle Style) const;

private:
  friend class ScopeTree;

  /// The part of a split file's list section that belongs to this unit.
  ListSection splitLists(Bytes Section, SectionKind Kind) const;

  const SymbolizedFile &File;
  UnitReader Reader;
  const DwarfUnit *Skeleton;
  ListSection Ranges;
  mutable Lazy<std::unique_ptr<DwarfUnit>> Split;
  mutable Lazy<const LineHeader *> Header;
  mutable Lazy<LineTable> Lines;
  /// Kept only for a unit that others import.
  mutable Lazy<Outline> Imported;
};

} // namespace fastindex

#endif
