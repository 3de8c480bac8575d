#ifndef FASTINDEX_PLUGIN_LLDB_SYMBOLS_SYMBOLLOADER_H
#define FASTINDEX_PLUGIN_LLDB_SYMBOLS_SYMBOLLOADER_H

#include "fastindex/cache/CacheWrite.h"
#include "fastindex/support/Settings.h"
#include "lldb/contract/Host.h"
#include "lldb/contract/Source.h"
#include "lldb/contract/Symtabs.h"

namespace fastindex::plugin {

struct SymbolStatus {
  ModuleRef Module;
  Source From = Source::Stock;
  /// Why the host's own code did some or all of the work; empty if it did not.
  std::string Reason;
  size_t Count = 0;
  CacheOutcome Cache;
  CpuSeconds Cpu;
};

/// Fills \p Table: by ourselves, or else with the host's parser and our name
/// maps, or else by leaving it all to the host.
SymbolStatus loadSymbols(NamePool &Pool, EmptySymtab &Table,
                         const Settings &Chosen);

} // namespace fastindex::plugin

#endif
