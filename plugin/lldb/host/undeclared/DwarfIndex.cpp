#include "lldb/host/undeclared/DwarfIndex.h"
#include "lldb/host/abi/RawVector.h"
#include <atomic>
#include <dlfcn.h>

using namespace llvm;

namespace fastindex::plugin {

using RawTable = RawVector<HostRow>;

/// An `llvm::DenseSet<uint64_t>`.
struct DwarfIndex::RawSet {
  ArrayRef<uint64_t> Buckets;
  /// Without this bitmap, the two highest values mark the free buckets.
  const uint32_t *Used = nullptr;

  std::vector<uint64_t> sortedKeys() const {
    std::vector<uint64_t> Keys;
    for (auto [I, Key] : enumerate(Buckets))
      if (Used ? Used[I / 32] >> I % 32 & 1 : Key < UINT64_MAX - 1)
        Keys.push_back(Key);
    sort(Keys);
    return Keys;
  }
  bool isSmallAndReadable() const {
    return Buckets.size() <= 256 &&
           isReadable(Buckets.data(), Buckets.size() * sizeof(uint64_t)) &&
           (!Used || isReadable(Used, divideCeil(Buckets.size(), 8)));
  }
};

DwarfIndex::DwarfIndex(Class Of, Word Object)
    : Of(Of), Object(Object),
      Manual(Object +
             (Of == Class::DebugNamesIndex ? seam::layout().Fallback : 0)) {}

DwarfIndex::DwarfIndex(IndexHandle Handle)
    : DwarfIndex(Handle.IsBesideTable ? Class::DebugNamesIndex
                                      : Class::ManualIndex,
                 Handle.Object) {}

Bytes DwarfIndex::extent() const {
  return {asPointer<uint8_t>(Object),
          Manual - Object + seam::layout().manualSize()};
}

access::SymbolFile &DwarfIndex::symbolFile() const {
  return *field<access::SymbolFile *>(Manual, seam::layout().SymbolFile);
}

uint8_t DwarfIndex::indexedValue() const {
  return field<uint8_t>(Manual, seam::layout().Indexed);
}

bool DwarfIndex::isIndexed() const {
  return indexedValue() == uint8_t(seam::layout().IndexedValue);
}

uint64_t DwarfIndex::indexTime() const {
  return field<std::atomic<uint64_t>>(Manual, seam::layout().IndexTime);
}

/// LLDB reports the outer object's time only.
void DwarfIndex::addIndexTime(uint64_t Microseconds) const {
  field<std::atomic<uint64_t>>(Object, seam::layout().IndexTime) +=
      Microseconds;
}

HostTables DwarfIndex::tables() const {
  HostTables Tables;
  const RawTable *Raw = &field<RawTable>(Manual, seam::layout().Tables);
  for (size_t I = 0; I < NumTables; ++I)
    Tables[I] = Raw[I].items();
  return Tables;
}

DwarfIndex::RawSet DwarfIndex::setAt(unsigned Offset) const {
  if (Of == Class::ManualIndex || !Offset)
    return {};
  const auto *Buckets = field<const uint64_t *>(Manual, Offset);
  if (seam::layout().Maps == Hashing::Linear)
    return {{Buckets, field<uint32_t>(Manual, Offset + 20)},
            field<const uint32_t *>(Manual, Offset + 8)};
  return {{Buckets, field<uint32_t>(Manual, Offset + 16)}};
}

std::vector<uint64_t> DwarfIndex::coveredUnits() const {
  return setAt(seam::layout().UnitsToAvoid).sortedKeys();
}

std::vector<uint64_t> DwarfIndex::coveredSignatures() const {
  return setAt(seam::layout().SignaturesToAvoid).sortedKeys();
}

bool DwarfIndex::canReadCoverage() const {
  return setAt(seam::layout().UnitsToAvoid).isSmallAndReadable() &&
         setAt(seam::layout().SignaturesToAvoid).isSmallAndReadable();
}

void DwarfIndex::buildStockTables() const {
  seam::call(Class::ManualIndex, Method::Preload, {Manual});
}

void DwarfIndex::callStandIn(Method Which, Arguments Args,
                             const HostTables &Rows) const {
  const Layout &Assumed = seam::layout();
  // On the stack, because a callback may look up another name.
  SmallVector<Word, 64> Copy(asPointer<Word>(Object),
                             asPointer<Word>(Object + extent().size()));
  DwarfIndex StandIn(Of, asWord(Copy.data()));
  field<Word>(StandIn.Object, 0) = seam::vtable(Of).pristine();
  field<Word>(StandIn.Manual, 0) = seam::vtable(Class::ManualIndex).pristine();
  field<Word>(StandIn.Manual, Assumed.Indexed) = Assumed.IndexedValue;
  RawTable *Raw = &field<RawTable>(StandIn.Manual, Assumed.Tables);
  for (size_t I = 0; I < NumTables; ++I)
    Raw[I] = RawTable::viewOf(Rows[I]);
  Args[0] = StandIn.Object;
  seam::call(Of, Which, Args);
}

void DwarfIndex::findDie(HostRow Row) const {
  HostTables Rows;
  Rows[size_t(Table::Namespaces)] = Row;
  Word (*IgnoreDie)() = [] { return Word(0); };
  manual().callStandIn(Method::Namespaces,
                       {0, asWord(Row.Name), asWord(IgnoreDie)}, Rows);
}

const char *nameInContext(Word Context) {
  ArrayRef Entries = field<RawVector<ContextEntry>>(Context, 0).items();
  return Entries.empty() ? nullptr : Entries.front().Name;
}

bool canWatchMatches(const Arguments &Args) {
  unsigned At = seam::layout().FunctionCallback;
  Dl_info Library;
  return At + 1 < Args.size() && dladdr(asPointer<void>(Args[At]), &Library) &&
         !dladdr(asPointer<void>(Args[At + 1]), &Library);
}

void watchMatches(Arguments Args, function_ref<void()> OnMatch,
                  function_ref<void(const Arguments &)> Run) {
  unsigned At = seam::layout().FunctionCallback;
  // A DIE is passed in two words.
  using Callback = Word(Word State, Word Unit, Word Entry);
  struct Watch {
    function_ref<void()> OnMatch;
    Word Code, State;
  } Own{OnMatch, Args[At], Args[At + 1]};
  Callback *Forward = [](Word State, Word Unit, Word Entry) {
    const Watch &Of = *asPointer<Watch>(State);
    Of.OnMatch();
    return asPointer<Callback>(Of.Code)(Of.State, Unit, Entry);
  };
  Args[At] = asWord(Forward);
  Args[At + 1] = asWord(&Own);
  Run(Args);
}

} // namespace fastindex::plugin
