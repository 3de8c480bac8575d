// Drops the rows of a qualified lookup that LLDB would parse, only to reject
// them. A row is kept unless the rejection is certain.

#ifndef FASTINDEX_INDEX_ROWFILTER_H
#define FASTINDEX_INDEX_ROWFILTER_H

#include "fastindex/index/Index.h"
#include "fastindex/index/MangledWords.h"
#include "llvm/ADT/DenseMap.h"

namespace fastindex {

class RowFilter {
public:
  /// Keeps every row.
  RowFilter() = default;
  /// For \p FullName, such as `A::f(int)`, which LLDB looks up as \p BaseName.
  static RowFilter forFunction(llvm::StringRef FullName,
                               llvm::StringRef BaseName);
  /// For a type whose nearest named scope must be \p Parent.
  static RowFilter forType(llvm::StringRef Parent);

  llvm::Expected<bool> keeps(const Index &Names, const Row &Candidate);

private:
  /// A filter has one of these at most.
  std::optional<MangledWords> Qualifier;
  llvm::StringRef Parent;
  llvm::DenseMap<uint64_t, bool> Verdicts;
};

} // namespace fastindex

#endif
