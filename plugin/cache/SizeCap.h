#ifndef FASTINDEX_PLUGIN_CACHE_SIZECAP_H
#define FASTINDEX_PLUGIN_CACHE_SIZECAP_H

#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace fastindex {

/// Keeps \p Folder within \p MaxSize, now that \p Saved and its \p Stamps have
/// been written to it. That file stays. It is saved whether or not older ones
/// can be deleted, so nothing fails.
void pruneAfterWrite(const std::string &Folder, uint64_t MaxSize,
                     const std::string &Saved,
                     llvm::ArrayRef<std::string> Stamps);

} // namespace fastindex

#endif
