// Adds locations to a breakpoint on a line.
//
// liblldb exports one function that adds a location, and that serves only
// scripted breakpoints. But the resolver of a breakpoint on an address adds one
// in a virtual method. So we run that method on a stand-in which belongs to our
// breakpoint. It first checks that its breakpoint has no location yet, and it
// describes the new one for the log, which reads the DIEs. For both it is shown
// a decoy: a copy of the breakpoint that is empty and internal. Between the two
// steps it asks its filter, and ours then puts the real one in place. No object
// that another thread can see is ever disguised.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_BREAKPOINT_LOCATIONS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_BREAKPOINT_LOCATIONS_H

#include "lldb/API/SBBreakpoint.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

struct NewLocation {
  /// As in lines::Location.
  uint64_t Address;
  uint32_t Prologue = 0;
  /// The row that describes it. Null if that is the one at its address.
  const char *Path = nullptr;
  uint64_t Size = 0;
  uint32_t Line = 0;
  uint16_t Column = 0;
};

/// `BreakpointResolverAddress::SearchCallback`.
struct AddressSearch {
  Word VTable, Method;
};

/// False, and nothing is added, unless each address is in a section of \p In.
bool addLocations(LineResolver &Resolver, Module &In,
                  llvm::ArrayRef<NewLocation> Locations, AddressSearch Through);

/// Has LLDB parse the function and the blocks at an address, and maybe the
/// type.
void parseFunctionAt(Module &In, uint64_t Address, bool WithType);

/// The resolver of a breakpoint, if that has its members where we expect them,
/// and \p Count locations. Otherwise zero.
Word resolverOf(lldb::SBBreakpoint &Public, size_t Count);
/// Whether an address resolver has its members where we expect them.
bool resolvesAddress(Word Resolver, uint64_t Address);
/// Whether the first location of a breakpoint does.
bool hasDeclaredLocation(lldb::SBBreakpoint &Public);

} // namespace fastindex::plugin::access

#endif
