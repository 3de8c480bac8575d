#include "lldb/host/access/debuginfo/AbbrevMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include <map>

namespace fastindex::plugin::access {

struct AbbrevMap {
  std::map<uint64_t, HostAbbrevSet> Sets;
  decltype(Sets)::const_iterator LastFound = Sets.end();
  /// An empty `std::optional` of what is still to parse, with room to spare.
  Word Unparsed[8] = {};
};

AbbrevMap *makeAbbrevMap(llvm::ArrayRef<HostAbbrevSet> Sets) {
  auto *Made = new AbbrevMap;
  for (const HostAbbrevSet &Each : Sets)
    Made->Sets.emplace_hint(Made->Sets.end(), Each.Offset, Each);
  return Made;
}

void release(AbbrevMap *Map) { delete Map; }

static bool isSameAttribute(const HostAttribute &A, const HostAttribute &B) {
  return A.Name == B.Name && A.Form == B.Form &&
         (A.Form != llvm::dwarf::DW_FORM_implicit_const || A.Value == B.Value);
}

static bool isSameAbbrev(const HostAbbrev &Host, const HostAbbrev &Ours) {
  auto Head = [](const HostAbbrev &Of) {
    return std::tuple(Of.Code, Of.Tag, Of.CodeSize, Of.HasChildren,
                      Of.NumAttributes, Of.Attributes == Of.Inline);
  };
  return Head(Host) == Head(Ours) &&
         isReadable(Host.Attributes,
                    Host.NumAttributes * sizeof(HostAttribute)) &&
         llvm::equal(Host.attributes(), Ours.attributes(), isSameAttribute);
}

bool hasJustSet(Word Candidate, const HostAbbrevSet &Only) {
  const AbbrevMap *Found = asPointer<AbbrevMap>(Candidate);
  if (!isReadable(Found, sizeof(*Found)) || Found->Sets.size() != 1 ||
      !isReadable(&*Found->Sets.begin(), sizeof(Word) + sizeof(Only)) ||
      (Found->LastFound != Found->Sets.begin() &&
       Found->LastFound != Found->Sets.end()))
    return false;
  const auto &[Offset, Set] = *Found->Sets.begin();
  size_t Count = Only.all().size();
  return Offset == Only.Offset && Set.Offset == Offset &&
         Set.FirstCode == Only.FirstCode &&
         asWord(Set.End) - asWord(Set.Begin) == Count * sizeof(HostAbbrev) &&
         isReadable(Set.Begin, Count * sizeof(HostAbbrev)) &&
         llvm::equal(Set.all(), Only.all(), isSameAbbrev);
}

} // namespace fastindex::plugin::access
