#include "lldb/host/hooks/SectionNumbers.h"
#include "lldb/host/seam/Seam.h"

using namespace fastindex::symbols;

namespace fastindex::plugin::bridge {

using access::factsOf;
using access::Section;
using access::SectionFacts;

static std::pair<const char *, uint64_t> twinKeyOf(const SectionFacts &Which) {
  return {Which.Name, seam::layout().TwinsGoByName ? 0 : Which.Address};
}

SectionNumbers::SectionNumbers(const access::SectionList &Unified) {
  access::visitAll(Unified, [&](Section &Each) {
    Namesakes[twinKeyOf(factsOf(Each))].push_back(&Each);
  });
}

uint32_t SectionNumbers::numberOf(Section &Which) {
  auto [Known, IsNew] = Numbers.try_emplace(&Which, Sections.size());
  if (IsNew)
    Sections.push_back(&Which);
  return Known->second;
}

Section &SectionNumbers::twinOf(Section &Which) const {
  auto Traits = [](const SectionFacts &Of) {
    return std::tuple(Of.Size, Of.Log2Align, Of.IsThreadSpecific,
                      Of.Permissions);
  };
  SectionFacts Own = factsOf(Which);
  if (auto Found = Namesakes.find(twinKeyOf(Own)); Found != Namesakes.end())
    for (Section *Each : Found->second)
      if (seam::layout().TwinsGoByName ? Own.Name && *Own.Name
                                       : Traits(factsOf(*Each)) == Traits(Own))
        return *Each;
  return Which;
}

std::vector<ElfTable::Section>
SectionNumbers::byIndex(const access::SectionList &Own) {
  std::vector<ElfTable::Section> Result;
  access::visitAll(Own, [&](Section &Each) {
    SectionFacts Facts = factsOf(Each);
    // Segments have higher ids.
    if (Facts.Id > UINT16_MAX)
      return;
    Result.resize(std::max<size_t>(Result.size(), Facts.Id + 1));
    if (Result[Facts.Id].Number == Symbol::NoSection)
      Result[Facts.Id] = {numberOf(twinOf(Each)), Facts.Address, Facts.Name,
                          Facts.IsReadable};
  });
  return Result;
}

SectionLayout SectionNumbers::layout(const access::SectionList *Bounds,
                                     const access::SectionList *Homes) {
  SectionLayout Layout;
  if (Bounds)
    access::visitAll(*Bounds, [&](Section &Each) {
      if (SectionFacts Facts = factsOf(Each); Facts.Size && !Facts.HasChildren)
        Layout.Bounds.push_back({Facts.Address, Facts.Size});
    });
  std::ranges::sort(Layout.Bounds, {}, [](const SectionSpan &Span) {
    return std::pair(Span.Address, Span.Size);
  });
  if (Homes)
    access::visitAll(*Homes, {}, [&](Section &Each) {
      if (SectionFacts Facts = factsOf(Each); Facts.Size && !Facts.IsFake &&
                                              !Facts.IsThreadSpecific &&
                                              !Facts.InThreadSpecific)
        Layout.Homes.push_back({Facts.Address, Facts.Size, numberOf(Each)});
    });
  for (const Section *Each : Sections)
    Layout.Addresses.push_back(access::addressOf(*Each));
  return Layout;
}

} // namespace fastindex::plugin::bridge
