#ifndef FASTINDEX_PLUGIN_DWARF_UNITLINKS_H
#define FASTINDEX_PLUGIN_DWARF_UNITLINKS_H

#include "fastindex/dwarf/UnitReader.h"
#include "fastindex/support/Lazy.h"

namespace fastindex {

/// What a join needs of a unit: mostly the 4-byte values that it rewrites.
/// Offsets count from the unit's start.
struct UnitLinks {
  struct Reference {
    uint32_t At;
    /// The number of the shared unit that it points into.
    uint32_t Target;
  };

  struct Namespace {
    /// A hash of its qualified name.
    uint64_t Name;
    uint32_t At;
    bool IsInline;
  };

  std::vector<Reference> Dies;
  /// Into the shared file's `.debug_str` and `.debug_line_str`.
  std::vector<uint32_t> Strings, LineStrings;
  /// The `DW_AT_stmt_list` of a partial unit; zero if there is none.
  uint32_t Files = 0;
  /// The numbers of the units that it imports, in either file.
  std::vector<uint32_t> OwnImports, SharedImports;
  std::vector<Namespace> Namespaces;
  bool IsPartial = false;
  /// Of a compile unit's line table of DWARF 5: the build folder, and the
  /// folders that count from there.
  llvm::StringRef BuildFolder;
  std::vector<llvm::StringRef> RelativeFolders;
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
  UnitLinks::Namespace readNamespace(const UnitReader &Reader, uint64_t Die,
                                     uint64_t Parent) const;
  void readRoot(const UnitReader &Reader, UnitLinks &Found) const;
  llvm::Expected<UnitLinks> scan(const Unit &U) const;

  const UnitTable &Shared;
  mutable std::vector<Lazy<Plan>> Plans;
  mutable std::vector<Lazy<UnitLinks>> Links;
};

} // namespace fastindex

#endif
