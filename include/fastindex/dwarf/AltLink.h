// .gnu_debugaltlink and .debug_sup: the file into which `dwz -m` moved what
// several programs share.

#ifndef FASTINDEX_DWARF_ALTLINK_H
#define FASTINDEX_DWARF_ALTLINK_H

#include "fastindex/dwarf/Binary.h"

namespace fastindex {

struct AltSearch {
  /// Each may hold a `.build-id` or a `.dwz` folder.
  std::vector<std::string> DebugDirs;
  /// The program, if its DWARF is in a separate file.
  std::string ProgramPath;
  /// Each stands for the root of the file system.
  std::vector<std::string> Sysroots;
  SearchLog Log;
  /// The last resort. Gives the path of a file with that build id, or an empty
  /// one.
  std::function<std::string(Bytes BuildId)> Fetch;
};

bool namesAltFile(const Binary &Debug);

/// The shared file of \p Debug. The error names it, and the places tried.
llvm::Expected<Binary> searchAltFile(const Binary &Debug,
                                     const AltSearch &Search);

inline llvm::Expected<Binary>
findAltFile(const Binary &Debug, llvm::ArrayRef<std::string> DebugDirs) {
  return searchAltFile(Debug, {DebugDirs});
}

} // namespace fastindex

#endif
