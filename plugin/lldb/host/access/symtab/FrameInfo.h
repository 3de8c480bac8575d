// LLDB's index of `.eh_frame`.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SYMTAB_FRAMEINFO_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SYMTAB_FRAMEINFO_H

#include "fastindex/symbols/FrameIndex.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

/// Null until the module's symbols are first parsed.
FrameInfo *framesOf(Module &Owner);
DataExtractor &dataOf(FrameInfo &Frames);
Section &sectionOf(FrameInfo &Frames);

/// While \p Work runs the module has no such index, and what LLDB makes of it
/// meanwhile is dropped.
void withoutFrameIndex(Module &Owner, llvm::function_ref<void()> Work);
/// Does nothing if it has one.
void setFrameIndex(FrameInfo &Frames, llvm::ArrayRef<symbols::Frame> Sorted,
                   llvm::ArrayRef<uint32_t> CieOffsets);

} // namespace fastindex::plugin::access

#endif
