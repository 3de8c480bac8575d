#include "lldb/host/SdkSections.h"

using namespace lldb;
using namespace lldb_private;
using namespace fastindex::symbols;

namespace fastindex::plugin::sdk {

using Visitor = llvm::function_ref<void(const SectionSP &)>;

static void visitAll(const SectionList &List, Visitor Before,
                     Visitor After = {}) {
  for (const SectionSP &Each : List) {
    if (Before)
      Before(Each);
    visitAll(Each->GetChildren(), Before, After);
    if (After)
      After(Each);
  }
}

uint64_t addressOf(const Section &Which) {
  SectionSP Parent = Which.GetParent();
  return Which.m_file_addr + (Parent ? addressOf(*Parent) : 0);
}

/// LLDB 18 puts a symbol in the module's first section with the name of its
/// own.
static constexpr bool TwinsGoByName = FASTINDEX_LLDB == 18;

static std::pair<const char *, uint64_t> twinKeyOf(const Section &Which) {
  return {Which.GetName().GetCString(), TwinsGoByName ? 0 : addressOf(Which)};
}

SectionNumbers::SectionNumbers(const SectionList &Unified) {
  visitAll(Unified, [&](const SectionSP &Each) {
    Namesakes[twinKeyOf(*Each)].push_back(Each);
  });
}

uint32_t SectionNumbers::numberOf(const SectionSP &Which) {
  auto [Known, IsNew] = Numbers.try_emplace(Which.get(), Sections.size());
  if (IsNew)
    Sections.push_back(Which);
  return Known->second;
}

SectionSP SectionNumbers::twinOf(const SectionSP &Which) const {
  auto Traits = [](const Section &Of) {
    return std::tuple(Of.m_byte_size, Of.m_log2align, Of.IsThreadSpecific(),
                      +Of.m_readable, +Of.m_writable, +Of.m_executable);
  };
  auto Found = Namesakes.find(twinKeyOf(*Which));
  if (Found != Namesakes.end())
    for (const SectionSP &Each : Found->second)
      if (TwinsGoByName ? bool(Which->GetName())
                        : Traits(*Each) == Traits(*Which))
        return Each;
  return Which;
}

std::vector<ElfTable::Section> SectionNumbers::byIndex(const SectionList &Own) {
  std::vector<ElfTable::Section> Result;
  visitAll(Own, [&](const SectionSP &Each) {
    // Segments have higher ids.
    user_id_t Index = Each->GetID();
    if (Index > UINT16_MAX)
      return;
    Result.resize(std::max<size_t>(Result.size(), Index + 1));
    if (Result[Index].Number == symbols::Symbol::NoSection)
      Result[Index] = {numberOf(twinOf(Each)), addressOf(*Each),
                       Each->GetName().GetCString(), Each->m_readable};
  });
  return Result;
}

SectionLayout SectionNumbers::layout(const SectionList *Bounds,
                                     const SectionList *Homes) {
  SectionLayout Layout;
  if (Bounds)
    visitAll(*Bounds, [&](const SectionSP &Each) {
      if (Each->GetByteSize() && Each->GetChildren().GetSize() == 0)
        Layout.Bounds.push_back({addressOf(*Each), Each->GetByteSize()});
    });
  std::ranges::sort(Layout.Bounds, {}, [](const SectionSpan &Span) {
    return std::pair(Span.Address, Span.Size);
  });
  if (Homes)
    visitAll(*Homes, {}, [&](const SectionSP &Each) {
      SectionSP Parent = Each->GetParent();
      if (Each->GetByteSize() && !Each->IsFake() && !Each->IsThreadSpecific() &&
          !(Parent && Parent->IsThreadSpecific()))
        Layout.Homes.push_back(
            {addressOf(*Each), Each->GetByteSize(), numberOf(Each)});
    });
  for (const SectionSP &Each : Sections)
    Layout.Addresses.push_back(addressOf(*Each));
  return Layout;
}

} // namespace fastindex::plugin::sdk
