// Indexes a file on disk, with no debugger.

#ifndef FASTINDEX_INDEX_FILEINDEX_H
#define FASTINDEX_INDEX_FILEINDEX_H

#include "fastindex/dwarf/SharedDwarf.h"
#include "fastindex/index/IndexBuilder.h"

namespace fastindex {

/// A program and the file that holds its DWARF.
struct IndexInput {
  Binary Debug;
  SplitSearch Search;
  /// Set by join.
  std::optional<JoinedDwarf> Joined;

  /// Follows the build id or the debuglink if \p Path has no DWARF itself.
  static llvm::Expected<IndexInput>
  open(llvm::StringRef Path, std::vector<std::string> SearchPaths = {});

  /// Reads the shared file of `dwz -m` too, if there is one, as the plugin
  /// does.
  llvm::Error join();
  llvm::Expected<Sections> load(llvm::ArrayRef<SectionKind> Kinds) const;

  llvm::Expected<std::shared_ptr<const Index>>
  build(const BuildOptions &Options, Progress &Meter,
        const SplitLocator &Locate = nullptr) const;
};

} // namespace fastindex

#endif
