// LLDB takes an inlined function's DW_AT_decl_file from its abstract origin,
// and looks the number up among the files of the calling unit. Once dwz has
// moved the origin to a partial unit, that is another file.

#ifndef FASTINDEX_DWARF_INLINEDFILES_H
#define FASTINDEX_DWARF_INLINEDFILES_H

#include "fastindex/dwarf/LineTable.h"
#include "fastindex/dwarf/UnitReader.h"
#include <map>

namespace fastindex {

/// Reads only the units that it is asked about. Not thread-safe.
class InlinedFiles {
public:
  /// A number that no unit has.
  static constexpr uint64_t NoFile = UINT32_MAX;

  static llvm::Expected<InlinedFiles> create(Sections Joined);

  /// The file that declares the function inlined at \p Die, by its number in
  /// the unit of \p Die. None unless a partial unit says which it is.
  std::optional<uint64_t> fileOf(uint64_t Die);

private:
  struct KnownUnit {
    UnitReader Reader;
    const LineHeader *Files = nullptr;
    llvm::StringRef CompDir;
    bool IsPartial = false;
    /// Its own numbers for the files of other tables.
    std::map<const LineHeader::File *, uint64_t> Numbers;

    std::string pathOf(uint64_t Number) const;
    uint64_t numberOf(llvm::StringRef Path) const;
  };

  llvm::Expected<KnownUnit> read(const Unit &U);
  /// Null if it is damaged.
  KnownUnit *open(const Unit &U);

  std::unique_ptr<UnitTable> File;
  std::map<uint32_t, AbbrevTable> Abbrevs;
  std::map<uint64_t, LineHeader> FileLists;
  std::map<const Unit *, std::optional<KnownUnit>> Units;
};

} // namespace fastindex

#endif
