// The part of Sdk.h that breakpoints on a file and line need.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SDKBREAKPOINTS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SDKBREAKPOINTS_H

#include "lldb/host/Sdk.h"

namespace lldb_private {
class BreakpointResolverFileLine;
class CompileUnit;
class SymbolContext;
} // namespace lldb_private

namespace fastindex::plugin::sdk {

using lldb_private::CompileUnit;
using lldb_private::SymbolContext;
using LineResolver = lldb_private::BreakpointResolverFileLine;

void addBreakpointSlots(SdkSlots &Slots);

LineQuery readLineQuery(LineResolver &Resolver);
/// Compares what readLineQuery reads with how the resolver describes itself.
bool knowsResolver(LineResolver &Resolver);

/// See KeptAnswer in Hooks.h. \p File is a `FileSpec`.
std::optional<uint64_t> keptAnswer(CompileUnit &Unit, const void *File,
                                   uint32_t Line);
std::optional<uint64_t> keptAnswer(CompileUnit &Unit, LineResolver &Resolver);

/// Null if the context's module has none.
SymbolFile *symbolFileOf(const SymbolContext &Context);
/// Has LLDB make all of them, in order. Some may be null.
std::vector<CompileUnit *> compileUnits(SymbolFile &File);
/// Among all the units of its file, type units included.
uint64_t unitIndex(const CompileUnit &Unit);
bool parseLineTable(SymbolFile &File, CompileUnit &Unit);
/// The unit in which LLDB looks for a file address; it may be null.
CompileUnit *unitAt(SymbolFile &File, uint64_t Address);
/// The unit whose DIEs `ResolveSymbolContext` would read for these arguments.
CompileUnit *unitToRead(SymbolFile &File, const void *Address, uint32_t Scope);
/// \p Address is an `Address`.
uint64_t fileAddressOf(const void *Address);
/// Has LLDB read that unit's DIEs and make its table of functions.
void findFunctionAt(SymbolFile &File, uint64_t Address);

} // namespace fastindex::plugin::sdk

#endif
