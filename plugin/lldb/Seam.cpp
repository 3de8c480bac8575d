#include "lldb/Seam.h"
#include "lldb/API/SBDebugger.h"
#include "lldb/Sdk.h"
#include <atomic>

using namespace llvm;

namespace fastindex::plugin {
namespace {

/// In the order of Class.
constexpr StringRef MangledNames[] = {
    "N12lldb_private6plugin5dwarf16ManualDWARFIndexE",
    "N12lldb_private6plugin5dwarf20DebugNamesDWARFIndexE",
    "N12lldb_private6plugin5dwarf15AppleDWARFIndexE",
    "N12lldb_private6plugin5dwarf15SymbolFileDWARFE",
    "N12lldb_private6plugin5dwarf18SymbolFileDWARFDwoE",
    "13ObjectFileELF",
    "N12lldb_private26BreakpointResolverFileLineE",
    "N12lldb_private36SearchFilterForUnconstrainedSearchesE",
    "N12lldb_private24SearchFilterByModuleListE"};

constexpr size_t MaxHooks = 64;

struct Installation {
  Layout Assumed;
  std::vector<VTable> Tables;
  /// By thunk.
  std::vector<std::pair<Class, unsigned>> Hooks;
};

/// Never destroyed: LLDB may call a hook while the process exits.
Installation *Installed = nullptr;
std::atomic<bool> Active = false;
thread_local const seam::Intercept *Interceptor = nullptr;

Word dispatch(size_t Hook, const Arguments &Args) {
  auto [Of, Slot] = Installed->Hooks[Hook];
  Call C{Of, Slot, Args};
  if (Interceptor)
    return Interceptor->Handler(C);
  if (!Active)
    return C.forward();
  if (Of >= Class::LineResolver)
    return onBreakpointCall(C);
  if (Of != Class::ManualIndex && Of != Class::DebugNamesIndex)
    return onFileCall(C);
  onIndexCall(C);
  return 0;
}

template <size_t Hook>
Word thunk(Word A, Word B, Word C, Word D, Word E, Word F) {
  return dispatch(Hook, {A, B, C, D, E, F});
}

template <size_t... Hooks>
constexpr auto makeThunks(std::index_sequence<Hooks...>) {
  return std::array<VirtualFunction, sizeof...(Hooks)>{thunk<Hooks>...};
}

/// What can be checked without running any of LLDB's code.
Error checkShape() {
  ArrayRef<Method> Slots = seam::layout().Slots;
  if (Slots.empty())
    return createStringError("there is no layout for this version");
  for (Class Each :
       {Class::ManualIndex, Class::DebugNamesIndex, Class::AppleIndex})
    if (seam::vtable(Each).size() != Slots.size())
      return createStringError("an index has %zu virtual methods, not %zu",
                               seam::vtable(Each).size(), Slots.size());
  for (auto [Slot, Which] : enumerate(Slots)) {
    bool Shared = seam::vtable(Class::ManualIndex).original(Slot) ==
                  seam::vtable(Class::AppleIndex).original(Slot);
    bool InPlace =
        Slot < 2 ? Which == Method::Destructor : count(Slots, Which) == 1;
    if (Shared != seam::isInherited(Which) || !InPlace)
      return createStringError("slot %zu is not the method that was expected",
                               Slot);
  }
  for (auto [Of, Slot] : Installed->Hooks)
    if (Slot >= seam::vtable(Of).size())
      return createStringError("the SDK does not match " +
                               MangledNames[size_t(Of)]);
  return Error::success();
}

} // namespace

Word Call::forward() const { return seam::vtable(Of).call(Slot, Args); }

Error seam::install(const Layout &Assumed) {
  Installed = new Installation{Assumed};
  if (Error E = VTable::find(reinterpret_cast<const void *>(
                                 &lldb::SBDebugger::GetVersionString),
                             MangledNames)
                    .moveInto(Installed->Tables))
    return E;

  sdk::VirtualSlots Sdk = sdk::virtualSlots();
  auto &Hooks = Installed->Hooks;
  Hooks = {{Class::SymbolFile, 0},
           {Class::SymbolFile, 1},
           {Class::SymbolFile, Sdk.CalculateAbilities},
           {Class::SymbolFile, Sdk.WasSavedToCache},
           {Class::SymbolFile, Sdk.GetModuleMutex},
           {Class::SymbolFile, Sdk.GetTypeSystem},
           {Class::SplitSymbolFile, Sdk.GetDebugInfoSize},
           {Class::ElfFile, Sdk.ReadSectionData},
           {Class::LineResolver, Sdk.SearchCallback},
           {Class::OpenFilter, Sdk.CompUnitPasses},
           {Class::ModuleFilter, Sdk.CompUnitPasses}};
  for (Class Index : {Class::ManualIndex, Class::DebugNamesIndex})
    for (unsigned Slot = 0; Slot < Assumed.Slots.size(); ++Slot)
      Hooks.emplace_back(Index, Slot);
  if (Error E = checkShape()) {
    Hooks.clear();
    return E;
  }
  static constexpr auto Thunks =
      makeThunks(std::make_index_sequence<MaxHooks>());
  assert(Hooks.size() <= MaxHooks);
  for (auto [Hook, Thunk] : zip(Hooks, Thunks))
    if (Error E = vtable(Hook.first).replace(Hook.second, asWord(Thunk)))
      return E;
  return Error::success();
}

void seam::activate() { Active = true; }

/// A slot that cannot be restored keeps a hook that only forwards.
void seam::uninstall() {
  for (auto [Of, Slot] : Installed->Hooks)
    consumeError(vtable(Of).replace(Slot, vtable(Of).original(Slot)));
}

const Layout &seam::layout() { return Installed->Assumed; }

const VTable &seam::vtable(Class Which) {
  return Installed->Tables[size_t(Which)];
}

bool seam::isInherited(Method Which) {
  return is_contained({Method::FullyQualifiedType, Method::TypesWithQuery,
                       Method::NamespacesWithParents, Method::FunctionsByNames},
                      Which);
}

seam::Intercept::Intercept(std::function<Word(const Call &)> Handler)
    : Handler(std::move(Handler)), Outer(std::exchange(Interceptor, this)) {}

seam::Intercept::~Intercept() { Interceptor = Outer; }

} // namespace fastindex::plugin
