// Finds Rust functions by their paths.
//
// A DIE's name is the path's last segment, with the arguments of a generic
// function, and its linkage name has the rest. If the index does not list the
// names with arguments, the first search does, in one parallel pass.

#ifndef FASTINDEX_INDEX_RUSTSEARCH_H
#define FASTINDEX_INDEX_RUSTSEARCH_H

#include "fastindex/index/Index.h"

namespace fastindex {

/// Not thread-safe. The index must outlive it.
class RustSearch {
public:
  explicit RustSearch(const Index &Names) : Names(Names) {}

  /// Whether it has a namespace that only rustc makes.
  static llvm::Expected<bool> hasImpls(const Index &Names);

  /// The linkage names of the functions that \p Typed can mean. For a path
  /// that is also its last name, if that is not mangled: only the DIEs can tell
  /// where those functions are.
  llvm::Expected<std::vector<IndexedName>> find(llvm::StringRef Typed);
  /// The paths that begin with \p Typed and that `find` knows, sorted.
  llvm::Expected<std::vector<std::string>>
  complete(llvm::StringRef Typed) const;

private:
  struct Generic {
    uint32_t Key;
    const char *Name;
  };

  llvm::Error listGenerics();
  llvm::Error addInstances(llvm::StringRef Base,
                           std::vector<llvm::StringRef> &Texts);
  llvm::Expected<std::vector<IndexedName>> namesFor(llvm::StringRef Base);

  const Index &Names;
  /// By shard.
  std::vector<std::vector<Generic>> Generics;
};

} // namespace fastindex

#endif
