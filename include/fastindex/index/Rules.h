#ifndef FASTINDEX_INDEX_RULES_H
#define FASTINDEX_INDEX_RULES_H

#include <cstdint>

namespace fastindex {

/// Where the manual indexes of LLDB's versions differ.
struct Rules {
  static constexpr unsigned OldestLldb = 18, NewestLldb = 23, DefaultLldb = 22;
  /// Raise it with any change that can give a file other rows or keys.
  static constexpr uint32_t Revision = 1;

  /// An origin's attributes follow all of the DIE's own, and so override them.
  /// Otherwise they stand in the place of the reference.
  bool OriginsComeLast = true;
  /// A DWARF 4 static const member is a global.
  bool StaticMembers = true;
  /// `DW_AT_signature` can make a function a method.
  bool FollowsSignatures = true;
  bool Dwarf64 = true;
  /// A split unit's string offsets may be wider than its other offsets.
  bool WideStringOffsets = true;

  static constexpr Rules forLldb(unsigned Major) {
    return {Major >= 20, Major >= 20, Major >= 20, Major >= 21, Major >= 22};
  }

  constexpr uint32_t id() const {
    return Revision << 8 | OriginsComeLast | StaticMembers << 1 |
           FollowsSignatures << 2 | Dwarf64 << 3 | !WideStringOffsets << 4;
  }
};

} // namespace fastindex

#endif
