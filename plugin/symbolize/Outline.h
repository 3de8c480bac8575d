#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_OUTLINE_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_OUTLINE_H

#include "fastindex/symbolize/DwarfUnit.h"
#include "symbolize/AddressMap.h"

namespace fastindex {

/// The few DIEs of a unit that matter for an address: those with code, those
/// that import a unit, and the DIEs around them.
struct Outline {
  static constexpr size_t NoParent = SIZE_MAX;

  struct Node {
    uint64_t Offset;
    size_t Parent;
  };
  struct Import {
    const DwarfUnit *Unit;
    /// The node in which the import stands.
    size_t Parent;
  };

  /// One pass over the unit. Damage ends it, with a warning.
  static Outline scan(const DwarfUnit &Unit);

  /// In the order of the file, the root first.
  std::vector<Node> Nodes;
  /// The code of functions and inlined calls, owned by nodes.
  std::vector<Span> Code;
  std::vector<Import> Imports;
};

} // namespace fastindex

#endif
