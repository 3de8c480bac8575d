#include "lldb/host/StockUnits.h"
#include "llvm/ADT/Sequence.h"
#include <shared_mutex>

using namespace llvm;

namespace fastindex::plugin::units {
namespace {

struct DieTable {
  std::vector<StockDie> Dies;
  std::shared_mutex Mutex;
};
using UnitList = std::vector<std::shared_ptr<Word>>;

/// In words: of the `DWARFDebugInfo` in the symbol file, of the units in that,
/// and of the DIEs in a unit.
size_t InfoAt = 0, UnitsAt = 0, DiesAt = 0;

UnitList &unitsOf(sdk::SymbolFile &File) {
  return *reinterpret_cast<UnitList *>(asPointer<Word>(debugInfoOf(File)) +
                                       UnitsAt);
}

DieTable &tableOf(sdk::SymbolFile &File, uint32_t Unit) {
  return *reinterpret_cast<DieTable *>(unitsOf(File)[Unit].get() + DiesAt);
}

/// LLDB reads the whole unit, and silently finds no DIE inside its root.
void haveLldbReadDies(sdk::SymbolFile &File, DieRef Root) {
  sdk::resolveTypeAt(File, DieRef(Root.bits() + 1));
}

/// The first of \p Words words that \p Fits; zero if none does.
size_t findWord(size_t Words, function_ref<bool(size_t)> Fits) {
  auto All = seq(size_t(1), Words);
  auto Found = find_if(All, Fits);
  return Found == All.end() ? 0 : *Found;
}

bool isVector(Word Object, size_t At, size_t Bytes) {
  Word Begin = wordAt(Object, At);
  return wordAt(Object, At + 1) - Begin == Bytes &&
         wordAt(Object, At + 2) - Begin >= Bytes &&
         isReadable(asPointer<void>(Begin), Bytes);
}

} // namespace

Word wordAt(Word Object, size_t Index) {
  const Word *At = asPointer<Word>(Object) + Index;
  return Object && isReadable(At, sizeof(Word)) ? *At : 0;
}

Error findDebugInfo(sdk::SymbolFile &Probe) {
  if (InfoAt)
    return Error::success();
  Word File = asWord(&Probe);
  sdk::readUnitHeaders(Probe);
  // It begins with references to the file, and to a member of the file.
  InfoAt = findWord(512, [&](size_t I) {
    Word Info = wordAt(File, I);
    return wordAt(Info, 0) == File && wordAt(Info, 1) - File < I * sizeof(Word);
  });
  return InfoAt ? Error::success()
                : createStringError("LLDB keeps its units elsewhere");
}

Word debugInfoOf(sdk::SymbolFile &File) {
  return reinterpret_cast<Word *>(&File)[InfoAt];
}

Error findDieTables(sdk::SymbolFile &Probe, size_t Count, uint32_t Unit,
                    ArrayRef<StockDie> Dies) {
  if (Error E = findDebugInfo(Probe))
    return E;
  DieRef Root(std::nullopt, /*InTypes=*/false, Dies.front().Offset);
  haveLldbReadDies(Probe, Root);
  Word Info = debugInfoOf(Probe);
  UnitsAt = findWord(8, [&](size_t I) {
    return isVector(Info, I, Count * sizeof(UnitList::value_type));
  });
  Word Own = UnitsAt ? asWord(unitsOf(Probe)[Unit].get()) : 0;
  DiesAt = findWord(64, [&](size_t I) {
    return isVector(Own, I, Dies.size() * sizeof(StockDie)) &&
           ArrayRef(asPointer<StockDie>(wordAt(Own, I)), Dies.size()) == Dies;
  });
  // An idle lock is all zeros.
  auto LockWords = seq(offsetof(DieTable, Mutex) / sizeof(Word),
                       sizeof(DieTable) / sizeof(Word));
  if (!DiesAt ||
      any_of(LockWords, [&](size_t I) { return wordAt(Own, DiesAt + I); }) ||
      !hasStockDies(Probe, Unit, Root))
    return createStringError("LLDB keeps the DIEs of a unit in another way");
  return Error::success();
}

size_t count(sdk::SymbolFile &File) {
  sdk::readUnitHeaders(File);
  return debugInfoOf(File) ? unitsOf(File).size() : 0;
}

bool hasDies(sdk::SymbolFile &File, uint32_t Unit) {
  DieTable &Table = tableOf(File, Unit);
  std::shared_lock Lock(Table.Mutex);
  return !Table.Dies.empty();
}

void giveDies(sdk::SymbolFile &File, uint32_t Unit,
              std::vector<StockDie> Dies) {
  // LLDB learns the unit's bases from its root, which this makes it read.
  sdk::linkSplitUnit(File, Unit);
  DieTable &Table = tableOf(File, Unit);
  std::lock_guard Lock(Table.Mutex);
  if (Table.Dies.empty())
    Table.Dies = std::move(Dies);
}

bool hasStockDies(sdk::SymbolFile &File, uint32_t Unit, DieRef Root) {
  // Ours go back, since LLDB has pointers to them.
  std::vector<StockDie> &Dies = tableOf(File, Unit).Dies;
  std::vector<StockDie> Ours = std::exchange(Dies, {});
  haveLldbReadDies(File, Root);
  std::swap(Ours, Dies);
  return Ours == Dies;
}

} // namespace fastindex::plugin::units
