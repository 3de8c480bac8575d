#ifndef FASTINDEX_PLUGIN_INDEX_SCAN_OBJCNAME_H
#define FASTINDEX_PLUGIN_INDEX_SCAN_OBJCNAME_H

#include "fastindex/index/Row.h"
#include "llvm/ADT/SmallVector.h"

namespace fastindex {

/// The names that LLDB derives from a method such as `-[Class(Category) sel:]`,
/// the only ones that are not in the debug info. None if it is no method.
llvm::SmallVector<std::pair<Table, std::string>, 5>
objCNames(llvm::StringRef Method);

} // namespace fastindex

#endif
