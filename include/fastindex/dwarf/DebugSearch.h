// The search for the files that hold a program's DWARF: its separate debug
// file, and the shared file of `dwz -m`.

#ifndef FASTINDEX_DWARF_DEBUGSEARCH_H
#define FASTINDEX_DWARF_DEBUGSEARCH_H

#include "fastindex/dwarf/Binary.h"
#include <functional>

namespace fastindex {

constexpr const char *SystemDebugDir = "/usr/lib/debug";

/// Is told of each place where a debug file is looked for, and what came of it.
using SearchLog =
    std::function<void(llvm::StringRef Path, llvm::StringRef Verdict)>;

struct DebugSearch {
  /// LLDB's search, with its `target.debug-file-search-paths`. The default is
  /// llvm-symbolizer's.
  static DebugSearch inLldb(std::vector<std::string> SearchPaths);

  /// LLDB looks for a debuglink's file in other folders, and for no `.dSYM`.
  bool LikeLldb = false;
  /// Each may hold a `.build-id` or a `.dwz` folder.
  std::vector<std::string> DebugDirs = {SystemDebugDir};
  /// Each stands for the root of the file system.
  std::vector<std::string> Sysroots;
  /// The program, if its DWARF is in a separate file.
  std::string ProgramPath;
  /// For the symbolizer: mirrors the file system, with the files that
  /// debuglinks name.
  std::string DebugLinkRoot = SystemDebugDir;
  /// By default, the debug file's path with `.dwp` added.
  std::string Package;
  std::vector<std::string> DsymBundles;
  /// Of a universal Mach-O file.
  std::string Arch;
  SearchLog Log;
  /// For a file that is nowhere on this machine. Gives the path of a copy that
  /// has that id, or an empty one.
  std::function<std::string(Bytes Id)> Fetch;

  /// All the paths that findDebugFile may try, in its order. Opens none.
  std::vector<std::string> debugFilePaths(const Binary &Program) const;
  /// Neither of these fetches.
  std::optional<Binary> findDebugFile(const Binary &Program) const;
  std::optional<Binary> findByBuildId(Bytes Id) const;

  /// The shared file of \p Debug, fetched if need be. The error names it, and
  /// the places tried.
  llvm::Expected<Binary> findSharedFile(const Binary &Debug) const;
};

} // namespace fastindex

#endif
