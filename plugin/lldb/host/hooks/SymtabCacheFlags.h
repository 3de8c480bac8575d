// `statistics dump` reads a symbol table's cache flags from the table itself,
// while our write may still be under way. So the table is marked as saved at
// once, and the mark is taken back when LLDB asks for the table after a
// failure.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_HOOKS_SYMTABCACHEFLAGS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_HOOKS_SYMTABCACHEFLAGS_H

#include "fastindex/cache/CacheWrite.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::bridge {

/// Hold the table's mutex.
void setCacheFlags(access::Symtab &Table, const CacheOutcome &Outcome);
/// With \p Waits, waits for the write.
void correctCacheFlags(access::Symtab &Table, bool Waits);

} // namespace fastindex::plugin::bridge

#endif
