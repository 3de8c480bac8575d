// The replaced vtable slots: the only way in which LLDB enters the plugin.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SEAM_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SEAM_H

#include "lldb/host/Hooks.h"
#include "lldb/host/Layout.h"
#include "lldb/host/VTable.h"

namespace fastindex::plugin {

enum class Class : uint8_t {
  ManualIndex,
  DebugNamesIndex,
  AppleIndex,
  SymbolFile,
  SplitSymbolFile,
  /// That of a module without DWARF.
  BareSymbolFile,
  ElfFile,
  /// Never replaced: its vtable is for the symbols that we make.
  Symbol,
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
  /// Where it came from. Calls from one frame have the same Frame.
  Word ReturnAddress = 0, Frame = 0;

  /// Runs LLDB's own method.
  Word forward() const;
  /// Does what would be done if no Intercept were there.
  Word handle() const;

  bool is(Class Which, unsigned Method) const {
    return Of == Which && Slot == Method;
  }
  bool isOnIndex() const {
    return Of == Class::ManualIndex || Of == Class::DebugNamesIndex;
  }
};

namespace seam {

/// Replaces the slots with ones that only forward, until activate. A slot that
/// only a feature needs is left alone if it is not there; its probe then fails.
llvm::Error install(const Layout &Assumed);
/// \p Target must never be destroyed.
void activate(Hooks &Target);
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

/// liblldb, for dlsym, which then also searches its LLVM.
void *lldbLibrary();

/// Each is in the *Hooks.cpp of its name.
Word onSymbolSearchCall(Hooks &Target, const Call &C);
Word onIndexCall(Hooks &Target, const Call &C);
Word onFileCall(Hooks &Target, const Call &C);
Word onBreakpointCall(Hooks &Target, const Call &C);

} // namespace fastindex::plugin

#endif
