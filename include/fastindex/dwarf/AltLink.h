// .gnu_debugaltlink and .debug_sup: the file into which `dwz -m` moved what
// several programs share.

#ifndef FASTINDEX_DWARF_ALTLINK_H
#define FASTINDEX_DWARF_ALTLINK_H

#include "fastindex/dwarf/Binary.h"

namespace fastindex {

/// The shared file of \p Debug, at the path that it names or by its build id
/// under one of \p DebugDirs.
llvm::Expected<Binary> findAltFile(const Binary &Debug,
                                   llvm::ArrayRef<std::string> DebugDirs);

} // namespace fastindex

#endif
