#include "lldb/units/AbbrevSets.h"
#include "fastindex/dwarf/Cursor.h"
#include "support/Chunks.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;

namespace fastindex::plugin {
namespace {

constexpr size_t InlineAttributes = std::size(HostAbbrev().Inline);
/// The vendors' forms end below this.
constexpr size_t NumForms = 1 << 14;

/// Fails \p In for a number that LLVM would refuse or cut.
LLVM_ATTRIBUTE_ALWAYS_INLINE uint32_t numberBelow(uint64_t Limit, Cursor &In) {
  constexpr uint64_t Longest = 5;
  uint64_t Start = In.offset(), Value = In.uleb();
  if (LLVM_LIKELY(Value < Limit && In.offset() - Start <= Longest))
    return Value;
  In.fail();
  return 0;
}

/// Reads one abbreviation but for its attributes, which go to \p Visit. False
/// at the end of the set.
template <class Visitor>
LLVM_ATTRIBUTE_ALWAYS_INLINE bool readAbbrev(Bytes Section, Cursor &In,
                                             HostAbbrev &Into, Visitor Visit) {
  uint64_t Start = In.offset();
  uint32_t Code = numberBelow(HostAbbrevSet::CodesHaveGaps, In);
  if (!Code)
    return false;
  Into.Code = Code;
  Into.CodeSize = In.offset() - Start;
  Into.Tag = numberBelow(1 << 16, In);
  Into.HasChildren = In.u8() == dwarf::DW_CHILDREN_yes;
  if (!Into.Tag)
    In.fail();
  for (;;) {
    HostAttribute Each = {uint16_t(numberBelow(1 << 16, In)),
                          uint16_t(numberBelow(NumForms, In)), 0};
    if (!Each.Name || !Each.Form) {
      if (Each.Name || Each.Form)
        In.fail();
      return !In.failed();
    }
    if (Each.Form == dwarf::DW_FORM_implicit_const) {
      const char *Problem = nullptr;
      unsigned Size = 0;
      Bytes Rest = Section.drop_front(std::min(In.offset(), Section.size()));
      Each.Value = decodeSLEB128(Rest.begin(), &Size, Rest.end(), &Problem);
      Problem ? In.fail() : In.skip(Size);
    }
    Visit(Each);
  }
}

/// What one set takes, and where that begins.
struct Room {
  size_t Abbrevs = 0, LongLists = 0;
  size_t FirstAbbrev = 0, FirstOfLists = 0;
};

struct Parsed : HostAbbrevs {
  /// One serial pass, since only the end of a set shows where the next begins.
  bool survey(Bytes Section) {
    std::vector<uint8_t> IsUsed(NumForms);
    Cursor In(Section, 0, /*LittleEndian=*/true);
    while (!In.atEnd()) {
      OwnSets.push_back({In.offset()});
      Room Own{.FirstAbbrev = Total.Abbrevs, .FirstOfLists = Total.LongLists};
      HostAbbrev Unused;
      for (size_t Count = 0; readAbbrev(Section, In, Unused,
                                        [&](const HostAttribute &Each) {
                                          IsUsed[Each.Form] = true;
                                          ++Count;
                                        });
           Count = 0) {
        ++Own.Abbrevs;
        Own.LongLists += Count > InlineAttributes ? Count : 0;
      }
      Total.Abbrevs += Own.Abbrevs;
      Total.LongLists += Own.LongLists;
      Rooms.push_back(Own);
    }
    for (uint16_t Form = 0; Form < NumForms; ++Form)
      if (IsUsed[Form])
        UsedForms.push_back({dwarf::DW_AT_name, Form, 0});
    WithAllForms.Attributes = UsedForms.data();
    WithAllForms.NumAttributes = UsedForms.size();
    Forms = {0, 1, &WithAllForms, &WithAllForms + 1, &WithAllForms + 1};
    Sets = OwnSets;
    return !In.failed();
  }

  void fill(Bytes Section, size_t Number) {
    HostAbbrevSet &Set = OwnSets[Number];
    const Room &Own = Rooms[Number];
    auto *All = reinterpret_cast<HostAbbrev *>(Block.get());
    HostAttribute *Lists =
        reinterpret_cast<HostAttribute *>(All + Total.Abbrevs) +
        Own.FirstOfLists;
    Set.Begin = All + Own.FirstAbbrev;
    Set.End = Set.Capacity = Set.Begin + Own.Abbrevs;
    Cursor In(Section, Set.Offset, /*LittleEndian=*/true);
    for (HostAbbrev &New : MutableArrayRef(Set.Begin, Set.End)) {
      uint32_t Count = 0;
      readAbbrev(Section, In, New, [&](const HostAttribute &Each) {
        if (Count == InlineAttributes)
          copy(New.Inline, Lists);
        (Count < InlineAttributes ? New.Inline : Lists)[Count] = Each;
        ++Count;
      });
      New.NumAttributes = Count;
      New.Capacity = std::max<uint32_t>(Count, InlineAttributes);
      New.Attributes = Count > InlineAttributes
                           ? std::exchange(Lists, Lists + Count)
                           : New.Inline;
      if (&New == Set.Begin)
        Set.FirstCode = New.Code;
      else if ((&New)[-1].Code + 1 != New.Code)
        Set.FirstCode = HostAbbrevSet::CodesHaveGaps;
    }
  }

  std::vector<HostAbbrevSet> OwnSets;
  std::vector<Room> Rooms;
  Room Total;
  std::shared_ptr<uint8_t> Block;
  std::vector<HostAttribute> UsedForms;
  HostAbbrev WithAllForms = {.Code = 1};
};

} // namespace

std::shared_ptr<const HostAbbrevs> readAbbrevSets(Bytes Mapped) {
  // The two passes must see the same bytes, even if the file is rewritten.
  std::vector<uint8_t> Section(Mapped.begin(), Mapped.end());
  auto New = std::make_shared<Parsed>();
  if (Section.empty() || !New->survey(Section) ||
      errorToBool(allocateBlock(New->Total.Abbrevs * sizeof(HostAbbrev) +
                                New->Total.LongLists * sizeof(HostAttribute))
                      .moveInto(New->Block)))
    return nullptr;
  // In long runs, or two threads would wait for the same huge page.
  unsigned Workers = Chunks(New->Total.Abbrevs).workers();
  size_t Sets = New->Sets.size(), Runs = 2 * Workers;
  parallelFor(Runs, Workers, [&](size_t Run, unsigned) {
    for (size_t Set : seq(Sets * Run / Runs, Sets * (Run + 1) / Runs))
      New->fill(Section, Set);
  });
  return New;
}

std::shared_ptr<const HostAbbrevs> readAbbrevSets(BorrowedObject &Object) {
  if (!Object.isElf() || Object.isRelocatable())
    return nullptr;
  WorkClock::HoldUp Waiting(Object.clock());
  Object.borrowSections(SectionKind::Abbrev);
  auto Data = expectedToOptional(Object.sections(SectionKind::Abbrev));
  WorkClock::Timer Timer(Object.clock(), WorkClock::Work::DieTables);
  return Data ? readAbbrevSets((*Data)[SectionKind::Abbrev]) : nullptr;
}

} // namespace fastindex::plugin
