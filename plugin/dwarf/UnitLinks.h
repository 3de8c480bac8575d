#ifndef FASTINDEX_PLUGIN_DWARF_UNITLINKS_H
#define FASTINDEX_PLUGIN_DWARF_UNITLINKS_H

#include "fastindex/dwarf/UnitReader.h"
#include "fastindex/support/Lazy.h"

namespace fastindex {

/// The 4-byte values of a unit that a join rewrites, by offset from its start.
struct UnitLinks {
  struct Reference {
    uint32_t At;
    /// The number of the shared unit that it points into.
    uint32_t Target;
  };

  std::vector<Reference> Dies;
  /// Into the shared file's `.debug_str` and `.debug_line_str`.
  std::vector<uint32_t> Strings, LineStrings;
  /// The `DW_AT_stmt_list` of a partial unit; zero if there is none.
  uint32_t Files = 0;
  /// The numbers of the program's own units that it imports.
  std::vector<uint32_t> Imports;
  /// Zero if it has none.
  uint16_t Language = 0;
};

/// Finds the links of one of the two files, and respells its abbreviations with
/// standard forms. Thread-safe.
class LinkScanner {
public:
  /// For the shared file, both are the same.
  LinkScanner(const UnitTable &File, const UnitTable &Shared);
  ~LinkScanner();

  llvm::Expected<const UnitLinks &> linksOf(const Unit &U) const;
  /// Needs a linksOf that has succeeded. A partial unit gets \p Language,
  /// unless that is zero.
  std::string standardAbbrevsOf(const Unit &U, uint16_t Language) const;
  /// Before version 3, `DW_FORM_ref_addr` has the size of an address.
  static uint16_t standardVersionOf(const Unit &U) {
    return std::max<uint16_t>(U.Params.Version, 3);
  }

  const UnitTable &File;

private:
  struct Plan;

  llvm::Expected<const Plan &> planOf(const Unit &U) const;
  llvm::Expected<UnitLinks> scan(const Unit &U) const;

  const UnitTable &Shared;
  mutable std::vector<Lazy<Plan>> Plans;
  mutable std::vector<Lazy<UnitLinks>> Links;
};

} // namespace fastindex

#endif
