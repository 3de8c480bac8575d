// Joins a program's DWARF with the part of it that `dwz -m` moved into a shared
// file, for a reader that knows only standard forms.
//
// Each form that points into the shared file has a standard twin of its size,
// so no DIE of the program moves. The shared units and strings that it reaches
// are appended, and the values that point to them are rewritten. The cost is
// one pass over the program's DIEs, and a copy of its sections.

#ifndef FASTINDEX_DWARF_SHAREDDWARF_H
#define FASTINDEX_DWARF_SHAREDDWARF_H

#include "fastindex/dwarf/AltLink.h"
#include "fastindex/dwarf/DebugSearch.h"

namespace fastindex {

constexpr SectionKind JoinedSections[] = {
    SectionKind::Info,  SectionKind::Str,    SectionKind::Line,
    SectionKind::Types, SectionKind::Abbrev, SectionKind::Macro};

/// What the abbreviations of a file ask of its reader.
struct FormsInUse {
  static FormsInUse of(const Sections &File);

  bool Shared = false;
  /// One that LLDB does not know; zero if there is none.
  uint64_t Unknown = 0;
};

struct JoinedDwarf {
  struct Unit {
    uint64_t Offset;
    /// The numbers of the partial units that it imports.
    std::vector<uint32_t> Imports;
  };

  /// The same, with what those import.
  std::vector<uint32_t> allImportsOf(uint32_t Number) const;
  /// The number of the unit that has \p Die.
  uint32_t unitOf(uint64_t Die) const;

  /// JoinedSections, and the program's `.debug_line_str`.
  Sections Data;
  /// Of `.debug_info`.
  std::vector<Unit> Layout;
  /// dwz drops the mark of an inline namespace from the DIEs that it moves.
  /// For each namespace that lost it somewhere, a DIE that still has it.
  std::vector<uint64_t> InlineNamespaces;
  std::string SharedPath;
  /// Of the shared file's units.
  size_t UnitsTaken = 0, Units = 0;
  /// Stands for all that the result depends on besides the program.
  std::array<uint8_t, 16> Key = {};
};

class LinkScanner;
class UnitTable;

/// A shared file. What is read of it is kept for the next program. Thread-safe.
class SharedDwarf {
public:
  /// \p Data has JoinedSections and `.debug_line_str`. So has join's argument.
  static llvm::Expected<SharedDwarf> create(Sections Data);

  llvm::Expected<JoinedDwarf> join(Sections Program) const;

private:
  std::shared_ptr<const UnitTable> Units;
  std::shared_ptr<const LinkScanner> Links;
  std::array<uint8_t, 16> Key = {};
};

/// Finds the shared file of \p Debug and joins the two. None if it needs none.
/// For as long as one result lives, that file is not read again.
llvm::Expected<std::optional<JoinedDwarf>>
joinSharedDwarf(const Binary &Debug, const DebugSearch &Search);

} // namespace fastindex

#endif
