// liblldb may have no RTTI, no symbol table and no RELRO, so nothing in the
// file says which vtable is whose. But the SB API gives us live objects, and
// each leads to the next: a module to its object file and symbol file, and that
// to its index. We follow pointers, and accept an object only if it points back
// at the one that owns it. Nothing is called and nothing is written, and every
// read goes through the kernel, so a fork with other layouts is just not found.
//
// It costs a few thousand small reads, about two milliseconds.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ABI_LIVEOBJECTS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ABI_LIVEOBJECTS_H

#include "lldb/API/SBBreakpoint.h"
#include "lldb/API/SBModule.h"
#include "lldb/host/abi/Memory.h"

namespace fastindex::plugin {

/// Zero unless \p Object is outside liblldb, and of a class of its.
Word vptrOf(Word Object);

/// The addresses of a module's objects. Each is zero if it was not found.
struct ModuleObjects {
  /// Has LLDB make the symbol file, but index nothing.
  explicit ModuleObjects(lldb::SBModule &Public);

  /// The symbol file of a `.dwo` that LLDB has opened for it.
  Word findSplitFile() const;

  Word Module = 0, ObjectFile = 0, Vendor = 0, SymbolFile = 0, Index = 0;
};

struct BreakpointObjects {
  /// The breakpoints are on a line, on a name, and on a line in some modules.
  BreakpointObjects(lldb::SBBreakpoint &OnLine, lldb::SBBreakpoint &OnName,
                    lldb::SBBreakpoint &InModules);

  Word LineResolver = 0, OpenFilter = 0, ModuleFilter = 0;
};

} // namespace fastindex::plugin

#endif
