#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_ADDRESSMAP_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_ADDRESSMAP_H

#include "fastindex/dwarf/Ranges.h"

namespace fastindex {

/// A range, and the number of whatever it belongs to.
struct Span {
  AddressRange Range;
  uint64_t Owner;
};

/// Gives each address one owner. Real programs have ranges that overlap, from
/// folded code and merged constants; each way to make a map settles that as
/// llvm-symbolizer does for one kind of owner.
class AddressMap {
public:
  /// For units: one keeps going while it can, and then the lowest takes over.
  static AddressMap longestRuns(std::vector<Span> Spans);
  /// The lowest owner wins everywhere.
  static AddressMap lowestOwners(std::vector<Span> Spans);
  /// For scopes: a span cuts a hole into the earlier one in which it starts.
  static AddressMap nested(llvm::ArrayRef<Span> Spans);
  /// For variables: a span ends, at the latest, where the next one starts.
  static AddressMap latestStarts(std::vector<Span> Spans);

  std::optional<uint64_t> find(uint64_t Address) const;
  /// Sorted and disjoint.
  llvm::ArrayRef<Span> spans() const { return Disjoint; }

private:
  static AddressMap sweep(std::vector<Span> Spans, bool KeepOwner);
  /// Takes spans in the order of their starts, and cuts the last one short.
  void append(const Span &Next);

  std::vector<Span> Disjoint;
};

} // namespace fastindex

#endif
