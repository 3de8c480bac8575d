#ifndef FASTINDEX_PLUGIN_LLDB_SPLITFINDER_H
#define FASTINDEX_PLUGIN_LLDB_SPLITFINDER_H

#include "fastindex/dwarf/SplitFiles.h"
#include "lldb/HeldFile.h"

namespace fastindex::plugin {

struct FoundSplitFiles {
  SplitFiles Files;
  std::shared_ptr<HeldFile> Package;
};

/// Whether findSplitFiles could find anything. Does not call LLDB.
bool mayHaveSplitFiles(const sdk::ObjectInfo &Main,
                       llvm::ArrayRef<SplitRef> Refs);

/// Finds the files that LLDB would use. Call it on LLDB's thread. With
/// \p OpenAll, LLDB opens them all now, as it does while it indexes.
FoundSplitFiles findSplitFiles(sdk::SymbolFile &File, HeldFile &Main,
                               llvm::ArrayRef<SplitRef> Refs, bool OpenAll);

} // namespace fastindex::plugin

#endif
