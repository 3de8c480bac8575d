#include "lldb/host/access/debuginfo/UnitMap.h"
#include "fastindex/dwarf/UnitRanges.h"
#include "lldb/Utility/RangeMap.h"
#include "support/LargeVector.h"

using llvm::ArrayRef;
using llvm::function_ref;

namespace fastindex::plugin::access {

struct UnitMap : lldb_private::RangeDataVector<uint64_t, uint32_t, uint64_t> {};

static auto keyOf(const UnitMap::Entry &Range) {
  return std::tuple(Range.base, Range.size, Range.data);
}

UnitMap *makeUnitMap(ArrayRef<UnitRange> Sorted) {
  auto *Made = new UnitMap;
  reserveLarge(Made->m_entries, Sorted.size());
  for (const UnitRange &Each : Sorted)
    Made->Append({Each.Low, Each.Size, Each.UnitOffset});
  if (!Sorted.empty())
    Made->ComputeUpperBounds(0, Sorted.size());
  Made->CombineConsecutiveEntriesWithEqualData();
  return Made;
}

void release(UnitMap *Map) { delete Map; }

bool findUnit(const UnitMap &In, uint64_t Address, uint64_t &Offset) {
  const UnitMap::Entry *Found = In.FindEntryThatContains(Address);
  if (Found)
    Offset = Found->data;
  return Found;
}

bool holdsJust(Word Candidate, const UnitRange &Only) {
  const UnitMap *Found = asPointer<UnitMap>(Candidate);
  return isReadable(Found, sizeof(UnitMap)) && Found->GetSize() == 1 &&
         isReadable(Found->m_entries.data(), sizeof(UnitMap::AugmentedEntry)) &&
         keyOf(Found->GetEntryRef(0)) ==
             keyOf({Only.Low, Only.Size, Only.UnitOffset});
}

void visitExtra(const UnitMap &In, const UnitMap &Other,
                function_ref<void(const UnitRange &)> Visit) {
  std::vector<UnitMap::Entry> Extra;
  std::ranges::set_difference(In.m_entries, Other.m_entries,
                              std::back_inserter(Extra), {}, keyOf, keyOf);
  for (const UnitMap::Entry &Each : Extra)
    Visit({llvm::support::ulittle64_t(Each.base),
           llvm::support::ulittle32_t(Each.size),
           llvm::support::ulittle32_t(Each.data)});
}

} // namespace fastindex::plugin::access
