// Finds `.dwo` and `.dwp` files in the places, and the order, that LLDB tries.

#ifndef FASTINDEX_DWARF_SPLITFILES_H
#define FASTINDEX_DWARF_SPLITFILES_H

#include "fastindex/dwarf/UnitReader.h"

namespace fastindex {

/// The split files of one module.
struct SplitFiles {
  /// A package, which then serves every skeleton. Empty if there is none.
  std::string PackagePath;
  std::function<llvm::Expected<Sections>()> LoadPackage;
  /// Without a package, one path for each skeleton; empty where none is found.
  std::vector<std::string> DwoPaths;
};

using SplitLocator =
    std::function<llvm::Expected<SplitFiles>(llvm::ArrayRef<SplitRef>)>;

struct SplitSearch {
  /// The program, and the file that holds its skeletons, which may be itself.
  std::string ModulePath, DebugPath;
  /// Unknown inside LLDB. A search then ends where they would be tried.
  std::optional<std::vector<std::string>> SearchPaths;

  std::string findPackage() const;
  /// Searches in parallel.
  std::vector<std::string> findDwos(llvm::ArrayRef<SplitRef> Refs) const;
  SplitFiles locate(llvm::ArrayRef<SplitRef> Refs) const;
};

/// Reads a whole `.dwo` file and closes it.
llvm::Expected<std::unique_ptr<UnitTable>> openDwo(llvm::StringRef Path);

/// The DWO id of a `.dwo` file; none unless it has just one compile unit.
llvm::Expected<std::optional<uint64_t>> readDwoId(const UnitTable &Dwo);

} // namespace fastindex

#endif
