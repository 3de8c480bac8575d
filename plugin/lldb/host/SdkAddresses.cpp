// LLDB's `DWARFDebugAranges`. The SDK declares its one member, but not the
// `DWARFDebugInfo` that points to it.

#include "lldb/host/SdkAddresses.h"
#include "lldb/Utility/RangeMap.h"
#include "lldb/host/SdkBreakpoints.h"
#include "lldb/host/Seam.h"
#include "lldb/host/StockUnits.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace fastindex::plugin::sdk {
namespace {

using Map = lldb_private::RangeDataVector<uint64_t, uint32_t, uint64_t>;

/// In words, in the `DWARFDebugInfo`.
size_t MapAt = 0;

/// Null until LLDB has looked at a unit.
std::unique_ptr<Map> *slotIn(SymbolFile &File) {
  auto *Info = asPointer<std::unique_ptr<Map>>(units::debugInfoOf(File));
  return Info ? Info + MapAt : nullptr;
}

/// Keeps the plugin from giving LLDB a map.
void haveLldbMakeMap(SymbolFile &File) {
  seam::Intercept Stock([](const Call &C) {
    return C.is(Class::SymbolFile, seam::layout().Sdk.ResolveAddress)
               ? C.forward()
               : C.handle();
  });
  unitAt(File, LLDB_INVALID_ADDRESS - 1);
}

class RealMap final : public StockAddressMap {
public:
  explicit RealMap(ArrayRef<UnitRange> Sorted) {
    Made->m_entries.reserve(Sorted.size());
    for (const UnitRange &Each : Sorted)
      Made->Append({Each.Low, Each.Size, Each.UnitOffset});
    if (!Sorted.empty())
      Made->ComputeUpperBounds(0, Sorted.size());
    Made->CombineConsecutiveEntriesWithEqualData();
  }

  void moveInto(FileHandle File) override {
    auto &Real = *asPointer<SymbolFile>(Word(File));
    readUnitHeaders(Real);
    if (std::unique_ptr<Map> *Slot = slotIn(Real); Slot && !*Slot)
      *Slot = std::move(Made);
  }

private:
  std::unique_ptr<Map> Made = std::make_unique<Map>();
};

auto fieldsOf(const Map::Entry &Range) {
  return std::tuple(Range.base, Range.size, Range.data);
}

bool holdsJust(Word Candidate, const UnitRange &Only) {
  const Map *Found = asPointer<Map>(Candidate);
  return isReadable(Found, sizeof(Map)) && Found->GetSize() == 1 &&
         isReadable(Found->m_entries.data(), sizeof(Map::AugmentedEntry)) &&
         fieldsOf(Found->GetEntryRef(0)) ==
             fieldsOf({Only.Low, Only.Size, Only.UnitOffset});
}

} // namespace

Error findAddressMap(SymbolFile &Probe, const UnitRange &Only) {
  if (Error E = units::findDebugInfo(Probe))
    return E;
  constexpr size_t InfoWords = 32;
  Word Info = units::debugInfoOf(Probe);
  haveLldbMakeMap(Probe);
  SmallVector<size_t> Places;
  copy_if(seq(InfoWords), std::back_inserter(Places),
          [&](size_t I) { return holdsJust(units::wordAt(Info, I), Only); });
  if (Places.size() != 1)
    return createStringError("LLDB keeps the addresses of units elsewhere");
  MapAt = Places.front();

  UnitRange Moved = Only;
  Moved.Low += Only.Size;
  std::unique_ptr<Map> Own = std::move(*slotIn(Probe));
  RealMap(Moved).moveInto(handleOf(Probe));
  bool IsUsed = unitAt(Probe, Moved.Low) && !unitAt(Probe, Only.Low);
  *slotIn(Probe) = std::move(Own);
  return IsUsed ? Error::success()
                : createStringError("LLDB finds a unit by another map");
}

bool wouldMakeAddressMap(SymbolFile &File, uint32_t Scope) {
  constexpr uint32_t InUnit =
      lldb::eSymbolContextCompUnit | lldb::eSymbolContextFunction |
      lldb::eSymbolContextBlock | lldb::eSymbolContextLineEntry |
      lldb::eSymbolContextVariable;
  std::unique_ptr<Map> *Slot = slotIn(File);
  return Scope & InUnit && !(Slot && *Slot);
}

std::unique_ptr<StockAddressMap> makeAddressMap(ArrayRef<UnitRange> Sorted) {
  return std::make_unique<RealMap>(Sorted);
}

void compareAddressMap(SymbolFile &File,
                       function_ref<void(const Twine &)> Report) {
  std::unique_ptr<Map> Ours = std::move(*slotIn(File));
  haveLldbMakeMap(File);
  auto ReportExtra = [&](const Map &In, const Map &Other, StringRef Whose) {
    std::vector<Map::Entry> Extra;
    std::ranges::set_difference(In.m_entries, Other.m_entries,
                                std::back_inserter(Extra), {}, fieldsOf,
                                fieldsOf);
    for (const Map::Entry &Each : Extra)
      Report(formatv("only in {0}: {1} bytes at {2:x} in unit {3:x}", Whose,
                     Each.size, Each.base, Each.data));
  };
  ReportExtra(*Ours, **slotIn(File), "fastindex");
  ReportExtra(**slotIn(File), *Ours, "stock");
}

} // namespace fastindex::plugin::sdk
