// The replaced vtable slots: the only way in which LLDB enters the plugin.
//
// A slot first gets a thunk that only forwards, so that the self-check can
// watch LLDB call it. If the check proves a feature that the hook serves, the
// thunk gets its handler. Otherwise the slot is restored.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SEAM_SEAM_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SEAM_SEAM_H

#include "lldb/contract/Hooks.h"
#include "lldb/host/abi/Layout.h"
#include "lldb/host/abi/VTable.h"

namespace fastindex::plugin {

/// A call to a replaced method.
struct Call {
  Class Of;
  Method Which;
  Arguments Args;
  Word ReturnAddress = 0;

  /// Runs LLDB's own method.
  Returned forward() const;
  /// Does what would be done if no Intercept were there.
  Returned handle() const;

  bool is(Class Some, Method Called) const {
    return Of == Some && Which == Called;
  }
  bool isOnIndex() const {
    return Of == Class::ManualIndex || Of == Class::DebugNamesIndex;
  }
  /// The object that an argument points at. The first is `this`.
  template <class T> T &arg(size_t Number) const {
    return *asPointer<T>(Args[Number]);
  }
};

namespace seam {

using Handler = Returned(Hooks &Target, const Call &C);

Returned dispatch(const Call &C);

/// Stands for a result that the callee constructs in its caller's memory. Where
/// that address is passed depends on the processor, so the compiler does it.
struct InMemory {
  explicit InMemory(llvm::function_ref<void(Word)> Fill) { Fill(asWord(this)); }
  ~InMemory() {} // NOLINT(modernize-use-equals-default): it must not be trivial
};
/// The address of the result is then the first argument of the Call.
constexpr bool returnsInMemory(Method Which) {
  return Which == Method::GetTypeSystem || Which == Method::ParseType ||
         Which == Method::GetBitSizeOrError || Which == Method::GetNumChildren;
}

template <Class Of, Method Which>
auto thunk(Word A, Word B, Word C, Word D, Word E, Word F) {
  if constexpr (returnsInMemory(Which))
    return InMemory(
        [&](Word Result) { dispatch({Of, Which, {Result, A, B, C, D, E}}); });
  else
    return dispatch(
        {Of, Which, {A, B, C, D, E, F}, asWord(__builtin_return_address(0))});
}

/// A row of the table of hooks.
struct Hook {
  Class Of;
  Method Which;
  /// It stays if one of these is proved. None means the index itself.
  FeatureSet Serves;
  /// Null for a method that only an Intercept answers.
  Handler *Run;
  Word Thunk;
};
template <Class Of, Method Which> Hook hook(FeatureSet Serves, Handler *Run) {
  return {Of, Which, Serves, Run, asWord(thunk<Of, Which>)};
}

/// Call it first. Nothing is replaced yet.
void prepare(const Layout &Assumed, std::vector<Hook> Table);
/// Takes the class of \p Object for \p Of, and replaces its slots. Fails,
/// having touched nothing, unless it has as many methods as the Layout says.
llvm::Error install(Class Of, Word Object);
/// \p Target must never be destroyed.
void activate(Hooks &Target);
/// For a class that was installed after that. Its subclasses get the hooks too.
llvm::Error activateLate(Class Of);
void uninstall();

const Layout &layout();
/// Empty until it is installed.
const VTable &vtable(Class Of);
/// Runs LLDB's own method.
Returned call(Class Of, Method Which, const Arguments &Args);

/// While it lives, this thread's calls go to \p Answer instead of the hooks.
class Intercept {
public:
  explicit Intercept(std::function<Returned(const Call &)> Answer);
  ~Intercept();
  Intercept(const Intercept &) = delete;
  Intercept &operator=(const Intercept &) = delete;

  const std::function<Returned(const Call &)> Answer;

private:
  const Intercept *Outer;
};

} // namespace seam

} // namespace fastindex::plugin

#endif
