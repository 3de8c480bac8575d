#include "lldb/units/DieFlattener.h"
#include "fastindex/dwarf/UnitReader.h"

using namespace llvm;

namespace fastindex::plugin {

std::vector<HostDie> DieFlattener::flatten(const UnitTable &File,
                                           const Unit &U) {
  if (std::exchange(AbbrevGroup, std::nullopt) != U.AbbrevGroup &&
      errorToBool(Abbrevs.parse(File.sections(), U.AbbrevOffset, U.Params)))
    return {};
  AbbrevGroup = U.AbbrevGroup;
  std::optional<UnitReader> Reader =
      expectedToOptional(UnitReader::create(File, U, Abbrevs));
  if (!Reader || Reader->dwoId())
    return {};

  constexpr size_t SmallDie = 8;
  Scratch.resize_for_overwrite(U.size() / SmallDie + 1);
  // The latest DIE at each depth, and one before for the root's parent.
  constexpr size_t MaxDepth = 256;
  std::array<uint32_t, MaxDepth + 2> Latest = {};
  // In locals, which the stores below cannot alias.
  HostDie *Dies = Scratch.data();
  uint32_t *AtDepth = Latest.data() + 1, Count = 0, Room = Scratch.size();
  const Abbrev *FirstKind = Abbrevs.all().data();
  size_t LastDepth = 0;
  Error Damage =
      Reader->walk([&](uint64_t Offset, const Abbrev &Kind, size_t Depth) {
        if (LLVM_UNLIKELY(Count == Room)) {
          Scratch.resize_for_overwrite(Room *= 2);
          Dies = Scratch.data();
        }
        // One with only the closing entry for a child counts as having none.
        if (Depth > LastDepth)
          Dies[Count - 1].HasChildren = true;
        else
          Dies[AtDepth[Depth]].ToSibling = Count - AtDepth[Depth];
        Dies[Count] = {Offset, Count - (AtDepth - 1)[Depth], 0,
                       false,  uint16_t(&Kind - FirstKind),  Kind.Tag};
        AtDepth[Depth] = Count;
        LastDepth = Depth;
        return ++Count < HostDie::MaxPerUnit && Depth < MaxDepth;
      });
  if (errorToBool(std::move(Damage)) || Count < 2 ||
      Count == HostDie::MaxPerUnit || LastDepth == MaxDepth)
    return {};
  std::vector<HostDie> Exact;
  Exact.reserve(Count);
  populatePages({reinterpret_cast<const uint8_t *>(Exact.data()),
                 Count * sizeof(HostDie)});
  Exact.assign(Dies, Dies + Count);
  return Exact;
}

} // namespace fastindex::plugin
