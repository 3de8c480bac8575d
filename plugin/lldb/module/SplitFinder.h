#ifndef FASTINDEX_PLUGIN_LLDB_MODULE_SPLITFINDER_H
#define FASTINDEX_PLUGIN_LLDB_MODULE_SPLITFINDER_H

#include "fastindex/dwarf/SplitFiles.h"
#include "lldb/object/BorrowedObject.h"
#include "lldb/object/Context.h"

namespace fastindex::plugin {

struct FoundSplitFiles {
  SplitFiles Files;
  std::shared_ptr<BorrowedObject> Package;
  /// The numbers of the units that LLDB will link only when it needs them.
  std::vector<uint32_t> Unlinked;
};

/// Whether findSplitFiles could find anything. Does not call LLDB.
bool mayHaveSplitFiles(const ObjectInfo &Main, llvm::ArrayRef<SplitRef> Refs);

/// Finds the files that LLDB uses for the units that are not in \p SkipUnits.
/// Call it on LLDB's thread, with the module's mutex held.
llvm::Expected<FoundSplitFiles>
findSplitFiles(Context &Shared, FileHandle File, BorrowedObject &Main,
               llvm::ArrayRef<SplitRef> Refs,
               llvm::ArrayRef<uint64_t> SkipUnits);

} // namespace fastindex::plugin

#endif
