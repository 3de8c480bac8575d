#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SDKADDRESSES_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SDKADDRESSES_H

#include "lldb/host/Sdk.h"

namespace fastindex::plugin::sdk {

/// Finds where LLDB keeps its map from address to unit, and checks that it
/// takes ours. \p Probe must have one range. The rest of this
/// file needs it to have succeeded.
llvm::Error findAddressMap(SymbolFile &Probe, const UnitRange &Only);

/// Whether `ResolveSymbolContext` with this argument would make the map.
bool wouldMakeAddressMap(SymbolFile &File, uint32_t Scope);
std::unique_ptr<StockAddressMap>
makeAddressMap(llvm::ArrayRef<UnitRange> Sorted);
void compareAddressMap(SymbolFile &File,
                       llvm::function_ref<void(const llvm::Twine &)> Report);

} // namespace fastindex::plugin::sdk

#endif
