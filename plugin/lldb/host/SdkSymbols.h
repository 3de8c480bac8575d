#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SDKSYMBOLS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SDKSYMBOLS_H

#include "lldb/host/Seam.h"

namespace fastindex::plugin::sdk {

// SdkSymbols.cpp

/// For a call of `ObjectFileELF::ParseSymtab`. Null if that would only pass it
/// on to the module's main object file.
std::unique_ptr<StockSymbols> symbolsToFill(const Call &Parse);
/// Whether the call's argument is the table of the object file that it is on.
bool isOwnTable(const Call &Parse);
double symbolSeconds(const void *Module);

// SdkSymbolDiff.cpp

bool compareSymbols(const void *Module, size_t Count,
                    llvm::function_ref<void(const llvm::Twine &)> Report);

} // namespace fastindex::plugin::sdk

#endif
