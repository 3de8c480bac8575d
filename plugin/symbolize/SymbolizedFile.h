#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_SYMBOLIZEDFILE_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_SYMBOLIZEDFILE_H

#include "symbolize/OnDemand.h"

namespace fastindex {

/// One debug file of a program that is symbolized, and the tables that its
/// units share.
class SymbolizedFile {
public:
  enum class Role : uint8_t { Main, Split, Shared };

  static llvm::Expected<std::unique_ptr<SymbolizedFile>>
  load(const DebugInfo &Program, const Binary &Object, Role As);

  const DebugInfo &program() const { return Program; }
  const Binary &binary() const { return Object; }
  const UnitTable &debug() const { return *Debug; }
  Role role() const { return As; }

  /// Null if the unit is damaged.
  const DwarfUnit *unit(const Unit &Header) const;
  /// The unit of this split file that \p Skeleton stands for, if there is one.
  std::unique_ptr<DwarfUnit> openSplitUnit(const DwarfUnit &Skeleton,
                                           uint64_t DwoId) const;

  const LineHeader *lineHeader(uint64_t Offset, const DwarfUnit &User) const;
  /// The section that the address at \p Offset of `.debug_line` counts from.
  uint64_t sectionOfLineAddress(uint64_t Offset) const;
  /// `.debug_loc` or `.debug_loclists`, which no `CODE` query needs.
  Bytes locations(SectionKind Kind) const;

private:
  SymbolizedFile(const DebugInfo &Program, Binary Object, Role As,
                 std::unique_ptr<UnitTable> Debug);
  std::unique_ptr<DwarfUnit> openUnit(const Unit &Header,
                                      const DwarfUnit *Skeleton) const;
  void readLineRelocations();

  const DebugInfo &Program;
  Binary Object;
  Role As;
  std::unique_ptr<UnitTable> Debug;
  /// Filled only for an object file.
  std::map<uint64_t, uint64_t> LineAddressSections;
  mutable std::vector<Lazy<std::unique_ptr<DwarfUnit>>> Units;
  mutable std::vector<Lazy<std::unique_ptr<AbbrevTable>>> Abbrevs;
  mutable LazyMap<uint64_t, LineHeader> LineHeaders;
  mutable Lazy<Sections> Locations;
};

class SplitFileSet : public LazyMap<std::string, SymbolizedFile> {};

} // namespace fastindex

#endif
