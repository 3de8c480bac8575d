#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SDKLINES_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SDKLINES_H

#include "lldb/host/SdkBreakpoints.h"

namespace fastindex::plugin::sdk {

bool hasLines(const CompileUnit &Unit);
/// It must have none.
void giveLines(CompileUnit &Unit, std::vector<StockLine> Lines);
/// Has LLDB make its own table, and compares it with the one that it has.
bool hasStockLines(SymbolFile &File, CompileUnit &Unit);

} // namespace fastindex::plugin::sdk

#endif
