#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SDKSECTIONS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SDKSECTIONS_H

#include "fastindex/symbols/AddressOrder.h"
#include "fastindex/symbols/ElfSymbols.h"
#include "lldb/Core/Section.h"
#include "llvm/ADT/DenseMap.h"

namespace fastindex::plugin::sdk {

uint64_t addressOf(const lldb_private::Section &Which);

/// Gives each section that a symbol may lie in a number.
class SectionNumbers {
public:
  /// \p Unified is the module's list.
  explicit SectionNumbers(const lldb_private::SectionList &Unified);

  uint32_t numberOf(const lldb::SectionSP &Which);
  const lldb::SectionSP &operator[](uint32_t Number) const {
    return Sections[Number];
  }
  size_t size() const { return Sections.size(); }

  /// The sections of an object file by their ELF index. One of a separate debug
  /// file has the number of its twin in the module.
  std::vector<symbols::ElfTable::Section>
  byIndex(const lldb_private::SectionList &Own);
  /// Call it last, when all have their numbers.
  symbols::SectionLayout layout(const lldb_private::SectionList *Bounds,
                                const lldb_private::SectionList *Homes);

private:
  lldb::SectionSP twinOf(const lldb::SectionSP &Which) const;

  std::vector<lldb::SectionSP> Sections;
  llvm::DenseMap<const lldb_private::Section *, uint32_t> Numbers;
  /// The module's, by the key under which LLDB looks for a twin.
  llvm::DenseMap<std::pair<const char *, uint64_t>,
                 llvm::SmallVector<lldb::SectionSP, 1>>
      Namesakes;
};

} // namespace fastindex::plugin::sdk

#endif
