#include "lldb/host/seam/Seam.h"
#include "lldb/host/abi/LiveObjects.h"
#include "lldb/host/abi/LoadedImage.h"
#include <atomic>

using namespace llvm;

namespace fastindex::plugin {

namespace {

/// In the order of Class.
constexpr const char *Descriptions[] = {"an index",
                                        "an index of .debug_names",
                                        "a symbol file",
                                        "a split symbol file",
                                        "a symbol file without DWARF",
                                        "an ELF file",
                                        "a module",
                                        "a symbol",
                                        "a breakpoint's resolver",
                                        "a breakpoint's resolver of an address",
                                        "a breakpoint's filter",
                                        "a breakpoint's filter of modules",
                                        "a command",
                                        "a parser of types",
                                        "a type system",
                                        "a summary string",
                                        "a summary function"};
static_assert(std::size(Descriptions) == NumClasses);

struct Installation {
  Layout Assumed;
  std::vector<seam::Hook> Table, Replaced;
  std::array<VTable, NumClasses> VTables;
  std::atomic<seam::Handler *> Handlers[NumClasses][NumMethods] = {};
  /// Set last.
  std::atomic<Hooks *> Target = nullptr;
};

/// Never destroyed: LLDB may call a hook while the process exits.
Installation *Installed = nullptr;
thread_local const seam::Intercept *Interceptor = nullptr;

/// A slot that cannot be restored keeps a thunk that only forwards.
void restore(const seam::Hook &Each) {
  const VTable &Table = seam::vtable(Each.Of);
  unsigned Slot = seam::layout()[Each.Which];
  consumeError(Table.replace(Slot, Table.original(Slot)));
}

} // namespace

Returned Call::forward() const {
  if (!seam::returnsInMemory(Which))
    return seam::call(Of, Which, Args);
  auto *Original = asPointer<seam::InMemory(Word, Word, Word, Word, Word)>(
      seam::vtable(Of).original(seam::layout()[Which]));
  new (asPointer<void>(Args[0]))
      seam::InMemory(Original(Args[1], Args[2], Args[3], Args[4], Args[5]));
  return Args[0];
}

Returned Call::handle() const {
  Hooks *Target = Installed->Target;
  seam::Handler *Run =
      Target ? Installed->Handlers[size_t(Of)][size_t(Which)].load() : nullptr;
  return Run ? Run(*Target, *this) : forward();
}

Returned seam::dispatch(const Call &C) {
  return Interceptor ? Interceptor->Answer(C) : C.handle();
}

void seam::prepare(const Layout &Assumed, std::vector<Hook> Table) {
  Installed = new Installation{Assumed, std::move(Table)};
}

Error seam::install(Class Of, Word Object) {
  VTable Found(vptrOf(Object));
  const char *What = Descriptions[size_t(Of)];
  if (!Found.size())
    return createStringError("LLDB keeps %s elsewhere", What);
  if (Found.size() != layout()[Of])
    return createStringError("%s has %zu virtual methods, not %u", What,
                             Found.size(), layout()[Of]);
  const VTable &Table = Installed->VTables[size_t(Of)] = std::move(Found);
  for (const Hook &Each : Installed->Table) {
    unsigned Slot = layout()[Each.Which];
    // The probe of a hook that is left out sees no call, and fails.
    if (Each.Of != Of || Slot >= Table.size() || Table.isReplaced(Slot))
      continue;
    if (Error E = Table.replace(Slot, Each.Thunk))
      return E;
    Installed->Replaced.push_back(Each);
  }
  return Error::success();
}

void seam::activate(Hooks &Target) {
  for (const Hook &Each : Installed->Replaced)
    if (!Each.Serves.Bits || Target.features().trustsAny(Each.Serves))
      Installed->Handlers[size_t(Each.Of)][size_t(Each.Which)] = Each.Run;
    else
      restore(Each);
  Installed->Target = &Target;
}

Error seam::activateLate(Class Of) {
  const VTable &Base = vtable(Of);
  SmallVector<Hook> Own(make_filter_range(
      Installed->Replaced, [&](const Hook &Each) { return Each.Of == Of; }));
  auto SlotOf = [](const Hook &Each) { return layout()[Each.Which]; };
  // A subclass is known by the methods that it inherits.
  unsigned First = SlotOf(Own.front());
  for (Word Place : LoadedImage::lldb().placesOf(Base.original(First))) {
    VTable Heir(Place - First * sizeof(Word));
    for (const Hook &Each : Own)
      if (Heir.size() >= Base.size() &&
          Heir.original(SlotOf(Each)) == Base.original(SlotOf(Each)))
        if (Error E = Heir.replace(SlotOf(Each), Each.Thunk))
          return E;
  }
  for (const Hook &Each : Own)
    Installed->Handlers[size_t(Of)][size_t(Each.Which)] = Each.Run;
  return Error::success();
}

void seam::uninstall() { for_each(Installed->Replaced, restore); }

const Layout &seam::layout() { return Installed->Assumed; }

const VTable &seam::vtable(Class Of) { return Installed->VTables[size_t(Of)]; }

Returned seam::call(Class Of, Method Which, const Arguments &Args) {
  return vtable(Of).call(layout()[Which], Args);
}

seam::Intercept::Intercept(std::function<Returned(const Call &)> Answer)
    : Answer(std::move(Answer)), Outer(std::exchange(Interceptor, this)) {}

seam::Intercept::~Intercept() { Interceptor = Outer; }

} // namespace fastindex::plugin
