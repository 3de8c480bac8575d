// LLDB's own index objects, read through the Layout.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_DWARFINDEX_H
#define FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_DWARFINDEX_H

#include "lldb/host/access/debuginfo/SymbolFile.h"
#include "lldb/host/seam/Seam.h"

namespace fastindex::plugin {

/// A `ManualDWARFIndex`, alone or inside a `DebugNamesDWARFIndex`.
class DwarfIndex {
public:
  DwarfIndex(Class Of, Word Object);
  explicit DwarfIndex(IndexHandle Handle);

  IndexHandle handle() const { return {Object, Of == Class::DebugNamesIndex}; }
  DwarfIndex manual() const { return {Class::ManualIndex, Manual}; }
  /// The bytes that the Layout claims for the object.
  Bytes extent() const;
  access::SymbolFile &symbolFile() const;
  uint8_t indexedValue() const;
  bool isIndexed() const;
  /// What `statistics dump` reports, in microseconds.
  uint64_t indexTime() const;
  void addIndexTime(uint64_t Microseconds) const;
  HostTables tables() const;

  /// What `.debug_names` covers, sorted.
  std::vector<uint64_t> coveredUnits() const;
  std::vector<uint64_t> coveredSignatures() const;
  /// Whether those two would follow only pointers that lead somewhere.
  bool canReadCoverage() const;

  /// Has LLDB fill the real tables.
  void buildStockTables() const;

  /// Runs LLDB's method on a stand-in: a copy of this object that is marked as
  /// indexed and holds just \p Rows. So LLDB still resolves the DIEs, checks
  /// their contexts and runs the callbacks, and the real object is untouched.
  void callStandIn(Method Which, Arguments Args, const HostTables &Rows) const;
  /// Has LLDB find the row's DIE, and so read its unit.
  void findDie(HostRow Row) const;

private:
  struct RawSet;

  RawSet setAt(unsigned Offset) const;

  Class Of;
  Word Object, Manual;
};

/// A `DWARFDeclContext` is a vector of these, innermost first.
struct ContextEntry {
  uint16_t Tag;
  const char *Name;
};

/// The name in a `DWARFDeclContext`: not pooled, and maybe null.
const char *nameInContext(Word Context);

/// Both take the arguments of a lookup of functions by name.
bool canWatchMatches(const Arguments &Args);
/// Gives \p Run such arguments that \p OnMatch precedes each of LLDB's
/// callbacks.
void watchMatches(Arguments Args, llvm::function_ref<void()> OnMatch,
                  llvm::function_ref<void(const Arguments &)> Run);

} // namespace fastindex::plugin

#endif
