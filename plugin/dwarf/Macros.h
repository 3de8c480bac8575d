#ifndef FASTINDEX_PLUGIN_DWARF_MACROS_H
#define FASTINDEX_PLUGIN_DWARF_MACROS_H

#include "fastindex/dwarf/Sections.h"

namespace fastindex {

/// A program's `.debug_macro`, followed by the shared lists that it imports.
struct JoinedMacros {
  /// A list that is damaged ends there, as it does in LLDB.
  static JoinedMacros join(const Sections &Program, const Sections &Shared);

  std::vector<uint8_t> Data;
  /// Where it still has offsets into the shared file's `.debug_str`.
  std::vector<size_t> Strings;
};

} // namespace fastindex

#endif
