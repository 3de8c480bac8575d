#include "lldb/host/Seam.h"
#include "lldb/API/SBDebugger.h"
#include <atomic>
#include <dlfcn.h>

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
    "16SymbolFileSymtab",
    "13ObjectFileELF",
    "N12lldb_private6SymbolE",
    "N12lldb_private26BreakpointResolverFileLineE",
    "N12lldb_private36SearchFilterForUnconstrainedSearchesE",
    "N12lldb_private24SearchFilterByModuleListE"};

constexpr size_t MaxHooks = 80;

struct Installation {
  Layout Assumed;
  std::vector<VTable> Tables;
  /// By thunk.
  std::vector<std::pair<Class, unsigned>> Replaced;
  std::atomic<Hooks *> Target = nullptr;
};

/// Never destroyed: LLDB may call a hook while the process exits.
Installation *Installed = nullptr;
thread_local const seam::Intercept *Interceptor = nullptr;

Word dispatch(const Call &C) {
  return Interceptor ? Interceptor->Handler(C) : C.handle();
}

template <size_t Hook>
Word thunk(Word A, Word B, Word C, Word D, Word E, Word F) {
  auto [Of, Slot] = Installed->Replaced[Hook];
  return dispatch({Of,
                   Slot,
                   {A, B, C, D, E, F},
                   asWord(__builtin_return_address(0)),
                   asWord(__builtin_dwarf_cfa())});
}

/// Stands for a result that the callee constructs in its caller's memory. Where
/// that address is passed depends on the processor, so the compiler does it.
struct InMemory {
  explicit InMemory(function_ref<void(Word)> Fill) { Fill(asWord(this)); }
  ~InMemory() {} // NOLINT(modernize-use-equals-default): it must not be trivial
};

bool returnsInMemory(Class Of, unsigned Slot) {
  return Of == Class::SymbolFile &&
         Slot == Installed->Assumed.Sdk.GetTypeSystem;
}

/// The address of the result becomes the first argument.
InMemory typeSystemThunk(Word A, Word B, Word C, Word D, Word E) {
  return InMemory([&](Word Result) {
    dispatch({Class::SymbolFile,
              Installed->Assumed.Sdk.GetTypeSystem,
              {Result, A, B, C, D, E}});
  });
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
  for (Class Each : {Class::ManualIndex, Class::AppleIndex, Class::SymbolFile})
    if (!seam::vtable(Each).size())
      return createStringError("liblldb has no single vtable for " +
                               MangledNames[size_t(Each)]);
  for (Class Each : {Class::ManualIndex, Class::AppleIndex})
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
  return Error::success();
}

} // namespace

void *lldbLibrary() {
  Dl_info Library{};
  dladdr(reinterpret_cast<void *>(&lldb::SBDebugger::GetVersionString),
         &Library);
  return dlopen(Library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
}

Word Call::forward() const {
  const VTable &Table = seam::vtable(Of);
  if (!returnsInMemory(Of, Slot))
    return Table.call(Slot, Args);
  auto *Original =
      asPointer<InMemory(Word, Word, Word, Word, Word)>(Table.original(Slot));
  new (asPointer<void>(Args[0]))
      InMemory(Original(Args[1], Args[2], Args[3], Args[4], Args[5]));
  return Args[0];
}

Word Call::handle() const {
  Hooks *Target = Installed->Target;
  if (!Target)
    return forward();
  if (isOnIndex())
    return onIndexCall(*Target, *this);
  const SdkSlots &Sdk = seam::layout().Sdk;
  if (Of == Class::BareSymbolFile || is(Class::SymbolFile, Sdk.GetSymtab) ||
      is(Class::SymbolFile, Sdk.FindFunctionsByRegex))
    return onSymbolSearchCall(*Target, *this);
  return Of >= Class::LineResolver ? onBreakpointCall(*Target, *this)
                                   : onFileCall(*Target, *this);
}

Error seam::install(const Layout &Assumed) {
  Installed = new Installation{
      Assumed, VTable::find(reinterpret_cast<const void *>(
                                &lldb::SBDebugger::GetVersionString),
                            MangledNames)};
  if (Error E = checkShape())
    return E;

  const SdkSlots &Sdk = Assumed.Sdk;
  auto &Replaced = Installed->Replaced;
  Replaced = {{Class::SymbolFile, 0},
              {Class::SymbolFile, 1},
              {Class::SymbolFile, Sdk.CalculateAbilities},
              {Class::SymbolFile, Sdk.WasSavedToCache},
              {Class::SymbolFile, Sdk.GetModuleMutex},
              {Class::SymbolFile, Sdk.GetTypeSystem},
              {Class::SymbolFile, Sdk.ResolveAddress},
              {Class::SymbolFile, Sdk.FindFunctionsByRegex},
              {Class::SymbolFile, Sdk.GetSymtab},
              {Class::SymbolFile, Sdk.ParseLineTable},
              {Class::BareSymbolFile, Sdk.FindFunctionsByRegex},
              {Class::BareSymbolFile, Sdk.GetSymtab},
              {Class::SplitSymbolFile, Sdk.AskedOfSplitFiles},
              {Class::ElfFile, Sdk.ReadSectionData},
              {Class::ElfFile, Sdk.ParseSymtab},
              {Class::ElfFile, Sdk.SetLoadAddress},
              {Class::LineResolver, Sdk.SearchCallback},
              {Class::OpenFilter, Sdk.CompUnitPasses},
              {Class::ModuleFilter, Sdk.CompUnitPasses}};
  for (Class Index : {Class::ManualIndex, Class::DebugNamesIndex})
    if (vtable(Index).size() == Assumed.Slots.size())
      for (unsigned Slot = 0; Slot < Assumed.Slots.size(); ++Slot)
        Replaced.emplace_back(Index, Slot);
  erase_if(Replaced,
           [](auto Hook) { return Hook.second >= vtable(Hook.first).size(); });
  static constexpr auto Thunks =
      makeThunks(std::make_index_sequence<MaxHooks>());
  assert(Replaced.size() <= MaxHooks);
  for (auto [Hook, Thunk] : zip(Replaced, Thunks))
    if (Error E =
            vtable(Hook.first)
                .replace(Hook.second, returnsInMemory(Hook.first, Hook.second)
                                          ? asWord(typeSystemThunk)
                                          : asWord(Thunk)))
      return E;
  return Error::success();
}

void seam::activate(Hooks &Target) { Installed->Target = &Target; }

/// A slot that cannot be restored keeps a hook that only forwards.
void seam::uninstall() {
  for (auto [Of, Slot] : Installed->Replaced)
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
