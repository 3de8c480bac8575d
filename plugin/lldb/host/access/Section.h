#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SECTION_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SECTION_H

#include "fastindex/dwarf/Sections.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

struct SectionFacts {
  enum class Role : uint8_t {
    Other,
    Code,
    Symbols,
    Relocations,
    DebugNames,
    AppleTable
  };

  ObjectFile *Object;
  /// Pooled, and maybe null.
  const char *Name;
  uint64_t Id, Address, Size, FileOffset, FileSize;
  uint32_t Log2Align, Permissions;
  Role Is;
  bool IsReadable, HasChildren, IsFake, IsThreadSpecific, InThreadSpecific;
  /// As an ELF file means it. Other formats give the bit another meaning.
  bool HasCompressedFlag;
};
SectionFacts factsOf(const Section &Which);
uint64_t addressOf(const Section &Which);
/// False unless it is a DWARF section that we read.
bool findKind(const Section &Which, bool IsSplit, SectionKind &Kind);
Kept *keep(Section &Which);

/// Visits a section before its children, and after them. Either may be null.
using SectionVisitor = llvm::function_ref<void(Section &)>;
void visitAll(const SectionList &List, SectionVisitor Before,
              SectionVisitor After = {});

/// Has LLDB take it for `.debug_str`.
void turnIntoStrings(Section &Which);

KeptBytes keepBytes(DataExtractor &Data);
/// As LLDB reads it: inflated and relocated.
KeptBytes readSection(Section &Which);

/// Bytes of ours that LLDB holds, and deletes when it is done with them.
struct LentBytes {
  virtual ~LentBytes() = default;
  llvm::ArrayRef<uint8_t> Data;
};
/// Makes \p Into hold \p Content, as if LLDB had inflated \p Which itself.
void provideSection(Section &Which, LentBytes *Content, DataExtractor &Into);

} // namespace fastindex::plugin::access

#endif
