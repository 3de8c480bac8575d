// The replaced vtable slots: the only way in which LLDB enters the plugin.

#ifndef FASTINDEX_PLUGIN_LLDB_SEAM_H
#define FASTINDEX_PLUGIN_LLDB_SEAM_H

#include "lldb/Layout.h"
#include "lldb/VTable.h"

namespace fastindex::plugin {

enum class Class : uint8_t {
  ManualIndex,
  DebugNamesIndex,
  AppleIndex,
  SymbolFile,
  SplitSymbolFile,
  ElfFile,
  LineResolver,
  /// The search filters of a breakpoint in any module, and in some.
  OpenFilter,
  ModuleFilter,
};

/// A call to a replaced method.
struct Call {
  Class Of;
  unsigned Slot;
  Arguments Args;

  /// Runs LLDB's own method.
  Word forward() const;
};

namespace seam {

/// Replaces the slots with ones that only forward, until activate.
llvm::Error install(const Layout &Assumed);
void activate();
void uninstall();

const Layout &layout();
const VTable &vtable(Class Which);
/// `ManualDWARFIndex` takes this slot from its base class.
bool isInherited(Method Which);

/// While it lives, this thread's calls go to \p Handler instead of the hooks.
class Intercept {
public:
  explicit Intercept(std::function<Word(const Call &)> Handler);
  ~Intercept();
  Intercept(const Intercept &) = delete;
  Intercept &operator=(const Intercept &) = delete;

  const std::function<Word(const Call &)> Handler;

private:
  const Intercept *Outer;
};

} // namespace seam

/// IndexHooks.cpp, FileHooks.cpp and BreakpointHooks.cpp.
void onIndexCall(const Call &C);
Word onFileCall(const Call &C);
Word onBreakpointCall(const Call &C);

} // namespace fastindex::plugin

#endif
