#include "lines/Pieces.h"
#include "lines/Format.h"
#include "support/Hash.h"

using namespace llvm;

namespace fastindex::lines {

uint32_t nameKey(StringRef Path) {
  StringRef Base = Path.substr(Path.rfind('/') + 1);
  return Base.empty() || Base == "." || Base == ".." ? AnyName
                                                     : hash64(Base) | 1;
}

Piece makeNames(const LineHeader &Header) {
  std::vector<U32> Keys;
  for (const LineHeader::File &Each : Header.Files)
    if (Each.Name)
      Keys.emplace_back(nameKey(Each.Name));
  return joinRecords(Keys);
}

Expected<Piece> makeFunctions(const UnitDies &Dies, uint64_t FirstCodeAddress) {
  const UnitReader &Reader = Dies.reader();
  ArrayRef<Abbrev> Kinds = Reader.abbrevs().all();
  SmallVector<bool, 0> HasCode;
  for (const Abbrev &Kind : Kinds)
    HasCode.push_back(
        Kind.Tag == dw::DW_TAG_subprogram &&
        any_of(Reader.abbrevs().specs(Kind), [](const AttributeSpec &Spec) {
          return Spec.Attribute == dw::DW_AT_low_pc ||
                 Spec.Attribute == dw::DW_AT_ranges;
        }));
  const Unit &U = Reader.unit();
  Bytes Section = Reader.file().sections()[U.Section];
  mapFilePages(Section.slice(U.Offset, U.size()));
  std::vector<uint64_t> Functions;
  if (Error E = Reader.walk([&](uint64_t Offset, const Abbrev &Kind, size_t) {
        // Hardware prefetch stops at each page of a mapped file.
        __builtin_prefetch(Section.data() + Offset + 2048);
        if (HasCode[&Kind - Kinds.data()])
          Functions.push_back(Offset);
        return true;
      }))
    return E;

  std::vector<FunctionRange> All;
  for (uint64_t Die : Functions) {
    std::optional<RangeList> Ranges;
    if (Error E = Dies.ranges(Die).moveInto(Ranges))
      return E;
    // Most functions of a C++ program are copies that the linker dropped.
    for (const AddressRange &Each : Ranges.value_or(RangeList()))
      if (Each.Low < Each.High && (Each.Low || Each.High > FirstCodeAddress))
        All.push_back(
            {U64(Each.Low), U32(Each.High - Each.Low), U32(Die - U.Offset)});
  }
  std::ranges::sort(All, {}, [](const FunctionRange &Each) {
    return std::tuple(Each.Low.value(), Each.Size.value(), Each.Die.value());
  });
  // LLDB joins the neighbours that are of one function.
  std::vector<FunctionRange> Joined;
  for (const FunctionRange &Each : All) {
    FunctionRange *Last = Joined.empty() ? nullptr : &Joined.back();
    if (Last && Last->Die == Each.Die && Each.Low <= Last->Low + Last->Size)
      Last->Size =
          std::max<uint64_t>(Last->Size, Each.Low + Each.Size - Last->Low);
    else
      Joined.push_back(Each);
  }
  return joinRecords(Joined);
}

} // namespace fastindex::lines
