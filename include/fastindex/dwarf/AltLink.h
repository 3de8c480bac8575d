// .gnu_debugaltlink and .debug_sup, which name the file into which `dwz -m`
// moved what several programs share.

#ifndef FASTINDEX_DWARF_ALTLINK_H
#define FASTINDEX_DWARF_ALTLINK_H

#include "fastindex/dwarf/Binary.h"

namespace fastindex {

struct AltLink {
  static AltLink of(const Binary &Debug);

  /// An error unless \p File is the one that is meant.
  llvm::Error check(const Binary &File) const;

  /// Empty if there is no link.
  std::string Path;
  /// The shared file's build id or checksum. DWARF 5 may leave it out.
  std::vector<uint8_t> Id;
};

bool namesAltFile(const Binary &Debug);

/// Whether \p Id is its build id, or its checksum as a shared file.
bool isKnownAs(const Binary &File, Bytes Id);

} // namespace fastindex

#endif
