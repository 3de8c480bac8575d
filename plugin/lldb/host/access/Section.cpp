#include "lldb/host/access/Section.h"
#include "lldb/API/SBData.h"
#include "lldb/Core/Section.h"
#include "lldb/Utility/DataBuffer.h"
#include "lldb/host/access/Inside.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace lldb;
using namespace lldb_private;

// Declared by the SDK, but not exported by liblldb.
char DataBuffer::ID;

namespace fastindex::plugin::access {

namespace {

class LentBuffer : public DataBuffer {
public:
  explicit LentBuffer(LentBytes *Content) : Content(Content) {}
  offset_t GetByteSize() const override { return Content->Data.size(); }

private:
  const uint8_t *GetBytesImpl() const override { return Content->Data.data(); }

  std::unique_ptr<LentBytes> Content;
};

SectionFacts::Role roleOf(SectionType Type) {
  using enum SectionFacts::Role;
  switch (Type) {
  case eSectionTypeCode:
    return Code;
  case eSectionTypeELFSymbolTable:
  case eSectionTypeELFDynamicSymbols:
    return Symbols;
  case eSectionTypeELFRelocationEntries:
    return Relocations;
  case eSectionTypeDWARFDebugNames:
    return DebugNames;
  case eSectionTypeDWARFAppleNames:
  case eSectionTypeDWARFAppleTypes:
  case eSectionTypeDWARFAppleNamespaces:
  case eSectionTypeDWARFAppleObjC:
    return AppleTable;
  default:
    return Other;
  }
}

} // namespace

SectionFacts factsOf(const Section &Which) {
  SectionSP Parent = Which.GetParent();
  return {.Object = Which.m_obj_file,
          .Name = Which.GetName().GetCString(),
          .Id = Which.GetID(),
          .Address = addressOf(Which),
          .Size = Which.GetByteSize(),
          .FileOffset = Which.GetFileOffset(),
          .FileSize = Which.GetFileSize(),
          .Log2Align = Which.m_log2align,
          .Permissions = uint32_t(Which.m_readable | Which.m_writable << 1 |
                                  Which.m_executable << 2),
          .Is = roleOf(Which.GetType()),
          .IsReadable = Which.m_readable,
          .HasChildren = Which.GetChildren().GetSize() != 0,
          .IsFake = Which.IsFake(),
          .IsThreadSpecific = Which.IsThreadSpecific(),
          .InThreadSpecific = Parent && Parent->IsThreadSpecific(),
          .HasCompressedFlag = Which.Test(llvm::ELF::SHF_COMPRESSED)};
}

uint64_t addressOf(const Section &Which) {
  SectionSP Parent = Which.GetParent();
  return Which.m_file_addr + (Parent ? addressOf(*Parent) : 0);
}

bool findKind(const Section &Which, bool IsSplit, SectionKind &Kind) {
  struct Names {
    SectionKind Kind;
    SectionType Main, Split;
  };
  static constexpr Names Table[] = {
      {SectionKind::Info, eSectionTypeDWARFDebugInfo,
       eSectionTypeDWARFDebugInfoDwo},
      {SectionKind::Types, eSectionTypeDWARFDebugTypes,
       eSectionTypeDWARFDebugTypesDwo},
      {SectionKind::Abbrev, eSectionTypeDWARFDebugAbbrev,
       eSectionTypeDWARFDebugAbbrevDwo},
      {SectionKind::Str, eSectionTypeDWARFDebugStr,
       eSectionTypeDWARFDebugStrDwo},
      {SectionKind::StrOffsets, eSectionTypeDWARFDebugStrOffsets,
       eSectionTypeDWARFDebugStrOffsetsDwo},
      {SectionKind::LineStr, eSectionTypeDWARFDebugLineStr,
       eSectionTypeInvalid},
      {SectionKind::CuIndex, eSectionTypeInvalid,
       eSectionTypeDWARFDebugCuIndex},
      {SectionKind::TuIndex, eSectionTypeInvalid,
       eSectionTypeDWARFDebugTuIndex},
      {SectionKind::Addr, eSectionTypeDWARFDebugAddr, eSectionTypeInvalid},
      {SectionKind::Aranges, eSectionTypeDWARFDebugAranges,
       eSectionTypeInvalid},
      {SectionKind::Line, eSectionTypeDWARFDebugLine, eSectionTypeInvalid},
      {SectionKind::Ranges, eSectionTypeDWARFDebugRanges, eSectionTypeInvalid},
      {SectionKind::RngLists, eSectionTypeDWARFDebugRngLists,
       eSectionTypeDWARFDebugRngListsDwo},
      {SectionKind::Macro, eSectionTypeDWARFDebugMacro, eSectionTypeInvalid},
      {SectionKind::Loc, eSectionTypeDWARFDebugLoc, eSectionTypeInvalid},
      {SectionKind::LocLists, eSectionTypeDWARFDebugLocLists,
       eSectionTypeInvalid}};
  SectionType Type = Which.GetType();
  for (const Names &Entry : Table)
    if (Type != eSectionTypeInvalid &&
        Type == (IsSplit ? Entry.Split : Entry.Main)) {
      Kind = Entry.Kind;
      return true;
    }
  return false;
}

Kept *keep(Section &Which) { return new Kept{Which.shared_from_this()}; }

void visitAll(const SectionList &List, SectionVisitor Before,
              SectionVisitor After) {
  for (const SectionSP &Each : List) {
    if (Before)
      Before(*Each);
    visitAll(Each->GetChildren(), Before, After);
    if (After)
      After(*Each);
  }
}

void turnIntoStrings(Section &Which) {
  Which.m_type = eSectionTypeDWARFDebugStr;
}

KeptBytes keepBytes(DataExtractor &Data) {
  return {{Data.GetDataStart(), Data.GetDataEnd()},
          new Kept{Data.GetSharedDataBuffer()}};
}

KeptBytes readSection(Section &Which) {
  SBData Holder;
  auto &Data = unwrap<DataExtractor>(Holder);
  Which.GetObjectFile()->ReadSectionData(&Which, Data);
  return keepBytes(Data);
}

void provideSection(Section &Which, LentBytes *Content, DataExtractor &Into) {
  DataExtractor &File = dataOf(*Which.GetObjectFile());
  Into.SetByteOrder(File.GetByteOrder());
  Into.SetAddressByteSize(File.GetAddressByteSize());
  Into.m_data_sp = std::make_shared<LentBuffer>(Content);
  Into.m_start = Content->Data.begin();
  Into.m_end = Content->Data.end();
}

} // namespace fastindex::plugin::access
