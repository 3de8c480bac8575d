#ifndef FASTINDEX_SYMBOLIZE_SCOPETREE_H
#define FASTINDEX_SYMBOLIZE_SCOPETREE_H

#include "fastindex/symbolize/DwarfUnit.h"

namespace fastindex {

/// The scopes of one unit, and of the partial units that it imports. A partial
/// unit is in many trees, and its DIEs have other parents in each: they stand
/// where the first import does, and its root and the import do not appear.
///
/// Any number of threads may read a tree. The DebugInfo must outlive it.
class ScopeTree {
public:
  using Scopes = llvm::SmallVector<Die, 8>;

  /// Reads \p Unit once. For a skeleton's real DIEs, pass `Unit.split()`.
  explicit ScopeTree(const DwarfUnit &Unit);
  ScopeTree(ScopeTree &&) noexcept;
  ScopeTree &operator=(ScopeTree &&) noexcept;
  ~ScopeTree();

  /// The innermost block, inlined call or function at \p Address, then all its
  /// parents up to the unit's root. Empty if no function is there.
  Scopes scopesAt(uint64_t Address) const;
  /// Only the inlined calls, innermost first, and the function that they are
  /// in.
  Scopes callsAt(uint64_t Address) const;
  /// The ranges in which callsAt gives one answer that is not empty, in order.
  std::vector<AddressRange> callRanges() const;
  /// From the parent of \p Child up to the unit's root. Empty for the root, and
  /// for a DIE that is not in this tree.
  Scopes parentsOf(Die Child) const;

private:
  struct Content;
  std::unique_ptr<Content> Tree;
};

} // namespace fastindex

#endif
