#ifndef FASTINDEX_PLUGIN_LLDB_HOST_HOOKS_SECTIONNUMBERS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_HOOKS_SECTIONNUMBERS_H

#include "fastindex/symbols/AddressOrder.h"
#include "fastindex/symbols/ElfSymbols.h"
#include "lldb/host/access/Section.h"
#include "llvm/ADT/DenseMap.h"

namespace fastindex::plugin::bridge {

/// Gives each section that a symbol may lie in a number.
class SectionNumbers {
public:
  /// \p Unified is the module's list.
  explicit SectionNumbers(const access::SectionList &Unified);

  uint32_t numberOf(access::Section &Which);
  /// By number.
  llvm::ArrayRef<access::Section *> sections() const { return Sections; }

  /// The sections of an object file by their ELF index. One of a separate debug
  /// file has the number of its twin in the module.
  std::vector<symbols::ElfTable::Section>
  byIndex(const access::SectionList &Own);
  /// Call it last, when all have their numbers.
  symbols::SectionLayout layout(const access::SectionList *Bounds,
                                const access::SectionList *Homes);

private:
  access::Section &twinOf(access::Section &Which) const;

  std::vector<access::Section *> Sections;
  llvm::DenseMap<const access::Section *, uint32_t> Numbers;
  /// The module's, by the key under which LLDB looks for a twin.
  llvm::DenseMap<std::pair<const char *, uint64_t>,
                 llvm::SmallVector<access::Section *, 1>>
      Namesakes;
};

} // namespace fastindex::plugin::bridge

#endif
