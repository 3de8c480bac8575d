#include "lldb/host/undeclared/DebugInfo.h"
#include "lldb/host/abi/RawVector.h"
#include "lldb/host/access/StandardLibrary.h"
#include "lldb/host/seam/Seam.h"

using namespace llvm;

namespace fastindex::plugin::units {

namespace {

struct SharedUnit {
  Word Unit, Counter;
};

/// In words: of the `DWARFDebugInfo` in the symbol file, of the units and the
/// address map in that, and of the DIEs in a unit.
size_t InfoAt = 0, UnitsAt = 0, MapAt = 0, DiesAt = 0;
/// In bytes, in the symbol file.
size_t ParseTimeAt = 0;
/// More than a symbol file has.
constexpr size_t FileWords = 512;

template <class T> T &member(Word Object, size_t Words) {
  return field<T>(Object, Words * sizeof(Word));
}

/// Zero until LLDB has looked at a unit.
Word debugInfoOf(SymbolFile &File) {
  return member<Word>(asWord(&File), InfoAt);
}

ArrayRef<SharedUnit> unitsOf(SymbolFile &File) {
  return member<RawVector<SharedUnit>>(debugInfoOf(File), UnitsAt).items();
}

RawVector<HostDie> &diesOf(SymbolFile &File, uint32_t Unit) {
  return member<RawVector<HostDie>>(unitsOf(File)[Unit].Unit, DiesAt);
}

Word lockOf(RawVector<HostDie> &Dies) { return asWord(&Dies + 1); }

OwnedUnitMap &mapOf(SymbolFile &File) {
  return member<OwnedUnitMap>(debugInfoOf(File), MapAt);
}

/// LLDB reads the whole unit, and silently finds no DIE inside its root.
void haveLldbReadDies(SymbolFile &File, DieRef Root) {
  access::resolveTypeAt(File, DieRef(Root.bits() + 1));
}

/// Keeps the plugin from giving LLDB a map.
void haveLldbMakeMap(SymbolFile &File) {
  seam::Intercept Stock([](const Call &C) {
    return C.Which == Method::ResolveAddress ? C.forward() : C.handle();
  });
  access::unitAt(File, UINT64_MAX - 1);
}

/// The first of \p Count words of \p Object that \p Fits, which is given the
/// words from there on; zero if none does.
size_t findMember(Word Object, size_t Count,
                  function_ref<bool(ArrayRef<Word>)> Fits) {
  constexpr size_t Longest = 3;
  SmallVector<Word, 0> Words = peek(Object, Count + Longest);
  for (size_t I = 1; I + Longest <= Words.size(); ++I)
    if (Fits(ArrayRef(Words).drop_front(I)))
      return I;
  return 0;
}

bool isVector(ArrayRef<Word> At, size_t Bytes) {
  return At[1] - At[0] == Bytes && At[2] - At[0] >= Bytes &&
         isReadable(asPointer<void>(At[0]), Bytes);
}

Error findDebugInfo(SymbolFile &Probe) {
  Word File = asWord(&Probe);
  access::readUnitHeaders(Probe);
  // It begins with references to the file, and to a member of the file.
  if (!InfoAt)
    InfoAt = findMember(File, FileWords, [&](ArrayRef<Word> At) {
      return wordAt(At[0], 0) == File &&
             wordAt(At[0], 1) - File < FileWords * sizeof(Word);
    });
  return InfoAt ? Error::success()
                : createStringError("LLDB keeps its units elsewhere");
}

} // namespace

Error findParseTime(SymbolFile &Probe) {
  // The method that reports it is run on words that each hold their address.
  std::vector<Word> Dummy(FileWords);
  for (Word &Each : Dummy)
    Each = asWord(&Each);
  Dummy.front() = seam::vtable(Class::SymbolFile).pristine();
  ParseTimeAt =
      access::parseMicroseconds(*reinterpret_cast<SymbolFile *>(Dummy.data())) -
      asWord(Dummy.data());
  if (ParseTimeAt / sizeof(Word) >= FileWords || ParseTimeAt % sizeof(Word) ||
      wordAt(asWord(&Probe), ParseTimeAt / sizeof(Word)) !=
          access::parseMicroseconds(Probe))
    return createStringError("a symbol file has its parse time elsewhere");
  return Error::success();
}

void addParseTime(SymbolFile &File, uint64_t Microseconds) {
  field<std::atomic<uint64_t>>(asWord(&File), ParseTimeAt) += Microseconds;
}

Error findDieTables(SymbolFile &Probe, size_t Count, uint32_t Unit,
                    ArrayRef<HostDie> Dies) {
  if (Error E = findDebugInfo(Probe))
    return E;
  DieRef Root(std::nullopt, /*InTypes=*/false, Dies.front().Offset);
  haveLldbReadDies(Probe, Root);
  UnitsAt = findMember(debugInfoOf(Probe), 8, [&](ArrayRef<Word> At) {
    return isVector(At, Count * sizeof(SharedUnit));
  });
  DiesAt = findMember(
      UnitsAt ? unitsOf(Probe)[Unit].Unit : 0, 64, [&](ArrayRef<Word> At) {
        return isVector(At, Dies.size() * sizeof(HostDie)) &&
               ArrayRef(asPointer<HostDie>(At[0]), Dies.size()) == Dies;
      });
  // An idle lock is all zeros, but for any padding at its end.
  size_t LockWords = seam::layout().SharedMutexSize / sizeof(Word) - 1;
  if (!DiesAt ||
      size_t(llvm::count(peek(lockOf(diesOf(Probe, Unit)), LockWords), 0)) !=
          LockWords ||
      !hasSameDies(Probe, Unit, Root))
    return createStringError("LLDB keeps the DIEs of a unit in another way");
  return Error::success();
}

size_t count(SymbolFile &File) {
  access::readUnitHeaders(File);
  return debugInfoOf(File) ? unitsOf(File).size() : 0;
}

uint32_t numberOf(SymbolFile &File, Word Unit) {
  ArrayRef<SharedUnit> All = unitsOf(File);
  return std::ranges::find(All, Unit, &SharedUnit::Unit) - All.begin();
}

bool hasDies(SymbolFile &File, uint32_t Unit) {
  RawVector<HostDie> &Own = diesOf(File, Unit);
  access::ExclusiveLock Lock(lockOf(Own));
  return !Own.items().empty();
}

void giveDies(SymbolFile &File, uint32_t Unit, std::vector<HostDie> Dies) {
  // LLDB learns the unit's bases from its root, which this makes it read.
  access::linkSplitUnit(File, Unit);
  RawVector<HostDie> &Own = diesOf(File, Unit);
  access::ExclusiveLock Lock(lockOf(Own));
  if (Own.items().empty())
    Own.swap(Dies);
}

bool hasSameDies(SymbolFile &File, uint32_t Unit, DieRef Root) {
  RawVector<HostDie> &Own = diesOf(File, Unit);
  std::vector<HostDie> Other;
  Own.swap(Other);
  haveLldbReadDies(File, Root);
  // Ours go back, since LLDB has pointers to them.
  Own.swap(Other);
  return Own.items() == ArrayRef(Other);
}

access::AbbrevMap *&abbrevsOf(SymbolFile &File) {
  return member<access::AbbrevMap *>(asWord(&File), InfoAt + 1);
}

Error findAbbrevs(SymbolFile &Probe, const HostAbbrevSet &Only) {
  if (Error E = findDebugInfo(Probe))
    return E;
  return access::hasJustSet(asWord(abbrevsOf(Probe)), Only)
             ? Error::success()
             : createStringError("LLDB keeps its abbreviations in another way");
}

Error findAddressMap(SymbolFile &Probe, const UnitRange &Only) {
  if (Error E = findDebugInfo(Probe))
    return E;
  haveLldbMakeMap(Probe);
  MapAt = findMember(debugInfoOf(Probe), 32, [&](ArrayRef<Word> At) {
    return access::holdsJust(At[0], Only);
  });
  if (!MapAt)
    return createStringError("LLDB keeps the addresses of units elsewhere");

  UnitRange Moved = Only;
  Moved.Low += Only.Size;
  OwnedUnitMap Own = std::move(mapOf(Probe));
  giveAddressMap(Probe, OwnedUnitMap(access::makeUnitMap(Moved)));
  bool IsUsed =
      access::unitAt(Probe, Moved.Low) && !access::unitAt(Probe, Only.Low);
  mapOf(Probe) = std::move(Own);
  return IsUsed ? Error::success()
                : createStringError("LLDB finds a unit by another map");
}

bool hasAddressMap(SymbolFile &File) {
  return debugInfoOf(File) && mapOf(File);
}

void giveAddressMap(SymbolFile &File, OwnedUnitMap Map) {
  access::readUnitHeaders(File);
  if (debugInfoOf(File) && !mapOf(File))
    mapOf(File) = std::move(Map);
}

OwnedUnitMap remakeAddressMap(SymbolFile &File) {
  OwnedUnitMap Before = std::move(mapOf(File));
  haveLldbMakeMap(File);
  return Before;
}

const access::UnitMap &addressMapOf(SymbolFile &File) { return *mapOf(File); }

} // namespace fastindex::plugin::units
