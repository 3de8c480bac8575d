#include "lldb/host/StockIndex.h"
#include <atomic>
#include <dlfcn.h>

using namespace llvm;

namespace fastindex::plugin {
namespace {

template <class T> T &field(Word Object, unsigned Offset) {
  return *asPointer<T>(Object + Offset);
}

/// A `std::vector`.
struct RawTable {
  const StockRow *Begin, *End, *Capacity;
};

} // namespace

/// An `llvm::DenseSet<uint64_t>`.
struct StockIndex::RawSet {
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

StockIndex::StockIndex(Class Of, Word Object)
    : Of(Of), Object(Object),
      Manual(Object +
             (Of == Class::DebugNamesIndex ? seam::layout().Fallback : 0)) {}

StockIndex::StockIndex(IndexHandle Handle)
    : StockIndex(Handle.IsBesideTable ? Class::DebugNamesIndex
                                      : Class::ManualIndex,
                 Handle.Object) {}

Bytes StockIndex::extent() const {
  return {asPointer<uint8_t>(Object),
          Manual - Object + seam::layout().manualSize()};
}

sdk::SymbolFile &StockIndex::symbolFile() const {
  return *field<sdk::SymbolFile *>(Manual, seam::layout().SymbolFile);
}

uint8_t StockIndex::indexedValue() const {
  return field<uint8_t>(Manual, seam::layout().Indexed);
}

bool StockIndex::isIndexed() const {
  return indexedValue() == seam::layout().IndexedValue;
}

uint64_t StockIndex::indexTime() const {
  return field<std::atomic<uint64_t>>(Manual, seam::layout().IndexTime);
}

/// LLDB reports the outer object's time only.
void StockIndex::addIndexTime(double Seconds) const {
  field<std::atomic<uint64_t>>(Object, seam::layout().IndexTime) +=
      static_cast<uint64_t>(Seconds * 1e6);
}

StockTables StockIndex::tables() const {
  StockTables Tables;
  const RawTable *Raw = &field<RawTable>(Manual, seam::layout().Tables);
  for (size_t I = 0; I < NumTables; ++I)
    Tables[I] = {Raw[I].Begin, (asWord(Raw[I].End) - asWord(Raw[I].Begin)) /
                                   sizeof(StockRow)};
  return Tables;
}

StockIndex::RawSet StockIndex::setAt(unsigned Offset) const {
  if (Of == Class::ManualIndex || !Offset)
    return {};
  const auto *Buckets = field<const uint64_t *>(Manual, Offset);
  if (seam::layout().Maps == Hashing::Linear)
    return {{Buckets, field<uint32_t>(Manual, Offset + 20)},
            field<const uint32_t *>(Manual, Offset + 8)};
  return {{Buckets, field<uint32_t>(Manual, Offset + 16)}};
}

std::vector<uint64_t> StockIndex::coveredUnits() const {
  return setAt(seam::layout().UnitsToAvoid).sortedKeys();
}

std::vector<uint64_t> StockIndex::coveredSignatures() const {
  return setAt(seam::layout().SignaturesToAvoid).sortedKeys();
}

bool StockIndex::canReadCoverage() const {
  return setAt(seam::layout().UnitsToAvoid).isSmallAndReadable() &&
         setAt(seam::layout().SignaturesToAvoid).isSmallAndReadable();
}

void StockIndex::buildStockTables() const {
  seam::vtable(Class::ManualIndex)
      .call(seam::layout().slotOf(Method::Preload), {Manual});
}

void StockIndex::callStandIn(unsigned Slot, Arguments Args,
                             const StockTables &Rows) const {
  const Layout &Assumed = seam::layout();
  // On the stack, because a callback may look up another name.
  SmallVector<Word, 64> Copy(asPointer<Word>(Object),
                             asPointer<Word>(Object + extent().size()));
  StockIndex StandIn(Of, asWord(Copy.data()));
  field<Word>(StandIn.Object, 0) = seam::vtable(Of).pristine();
  field<Word>(StandIn.Manual, 0) = seam::vtable(Class::ManualIndex).pristine();
  field<Word>(StandIn.Manual, Assumed.Indexed) = Assumed.IndexedValue;
  RawTable *Raw = &field<RawTable>(StandIn.Manual, Assumed.Tables);
  for (size_t I = 0; I < NumTables; ++I)
    Raw[I] = {Rows[I].begin(), Rows[I].end(), Rows[I].end()};
  Args[0] = StandIn.Object;
  seam::vtable(Of).call(Slot, Args);
}

void StockIndex::findDie(StockRow Row) const {
  StockTables Rows;
  Rows[size_t(Table::Namespaces)] = Row;
  Word (*IgnoreDie)() = [] { return Word(0); };
  manual().callStandIn(seam::layout().slotOf(Method::Namespaces),
                       {0, asWord(Row.Name), asWord(IgnoreDie)}, Rows);
}

const char *nameInContext(Word Context) {
  const auto &Entries = field<std::vector<ContextEntry>>(Context, 0);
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

bool canReadRegex(Word Expression) {
  const Layout &Assumed = seam::layout();
  Word Program = field<Word>(Expression, Assumed.RegexProgram);
  return isReadable(asPointer<void>(Program), Assumed.RegexGuts + 8) &&
         isReadable(field<void *>(Program, Assumed.RegexGuts),
                    Assumed.RegexFlags + 4);
}

lookup::Matches readRegex(Word Expression, TableSet Tables) {
  const Layout &Assumed = seam::layout();
  Word Program = field<Word>(Expression, Assumed.RegexProgram);
  lookup::Matches Result{
      Tables, field<std::string>(Expression, 0),
      Program && field<int>(Expression, Assumed.RegexError) == 0, std::nullopt};
  // The magic numbers and flags of Henry Spencer's regex, which LLVM uses.
  constexpr int ProgramMagic = ('r' ^ 0200) << 8 | 'e',
                GutsMagic = ('R' ^ 0200) << 8 | 'E';
  constexpr int ExtendedWithEnd = 0041, IgnoreCase = 0002;
  if (!Result.IsValid || field<int>(Program, 0) != ProgramMagic)
    return Result;
  Word Guts = field<Word>(Program, Assumed.RegexGuts);
  if (!Guts || field<int>(Guts, 0) != GutsMagic)
    return Result;
  int Flags = field<int>(Guts, Assumed.RegexFlags);
  if ((Flags & ~IgnoreCase) == ExtendedWithEnd)
    Result.IgnoresCase = (Flags & IgnoreCase) != 0;
  return Result;
}

} // namespace fastindex::plugin
