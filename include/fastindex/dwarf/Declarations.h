// Where the DIEs of joined DWARF are declared, across the units that dwz made.

#ifndef FASTINDEX_DWARF_DECLARATIONS_H
#define FASTINDEX_DWARF_DECLARATIONS_H

#include "fastindex/dwarf/LineTable.h"
#include "fastindex/dwarf/UnitReader.h"
#include <map>

namespace fastindex {

/// Reads only the units that it is asked about. Not thread-safe.
class Declarations {
public:
  /// A number that no unit has.
  static constexpr uint64_t NoFile = UINT32_MAX;

  static llvm::Expected<Declarations> create(Sections Joined);

  /// LLDB takes an inlined function's DW_AT_decl_file from its abstract origin,
  /// and looks the number up among the files of the calling unit. This is the
  /// number that the file has there. None unless a partial unit names it.
  std::optional<uint64_t> inlinedFileOf(uint64_t Die);
  /// The same for all copies of a variable: a hash of its names and its line.
  uint64_t identityOf(uint64_t Die);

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

  using Visitor =
      llvm::function_ref<void(KnownUnit &, dw::Attribute, const FormValue &)>;

  /// Visits the attributes of a DIE, and then those of its origins.
  void visit(uint64_t Die, Visitor Visit);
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
