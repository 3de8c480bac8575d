// LLVM's parsed `.debug_abbrev`, as it lies in LLDB's memory.

#ifndef FASTINDEX_PLUGIN_LLDB_CONTRACT_ABBREVIATIONS_H
#define FASTINDEX_PLUGIN_LLDB_CONTRACT_ABBREVIATIONS_H

#include "llvm/ADT/ArrayRef.h"

namespace fastindex::plugin {

struct HostAttribute {
  uint16_t Name, Form;
  /// Of an implicit constant. For other forms, zero says that the size is not
  /// known; LLDB never asks.
  int64_t Value;
};

/// `DWARFAbbreviationDeclaration`.
struct HostAbbrev {
  llvm::ArrayRef<HostAttribute> attributes() const {
    return {Attributes, NumAttributes};
  }

  uint32_t Code;
  uint16_t Tag;
  uint8_t CodeSize;
  bool HasChildren;
  // A `SmallVector`.
  HostAttribute *Attributes;
  uint32_t NumAttributes, Capacity;
  HostAttribute Inline[8];
  /// An empty `std::optional`, which LLDB does not read.
  uint64_t FixedSize;
};

/// `DWARFAbbreviationDeclarationSet`.
struct HostAbbrevSet {
  static constexpr uint32_t CodesHaveGaps = UINT32_MAX;

  llvm::ArrayRef<HostAbbrev> all() const { return {Begin, End}; }

  uint64_t Offset = 0;
  uint32_t FirstCode = 0;
  // A `std::vector`.
  HostAbbrev *Begin = nullptr, *End = nullptr, *Capacity = nullptr;
};

/// A whole section. The host may use it for as long as the file is open.
struct HostAbbrevs {
  llvm::ArrayRef<HostAbbrevSet> Sets;
  /// One made-up abbreviation with each form that they use. The host judges the
  /// file by its forms, and need not visit them all for that.
  HostAbbrevSet Forms;
};

} // namespace fastindex::plugin

#endif
