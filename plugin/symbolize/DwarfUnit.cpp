#include "fastindex/symbolize/DwarfUnit.h"
#include "symbolize/Outline.h"
#include "symbolize/SymbolizedFile.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

static std::optional<uint64_t> sectionOffset(Die Root, Attribute Name) {
  std::optional<FormValue> Value = Root.find(Name);
  return Value ? std::optional(Value->Number) : std::nullopt;
}

static Bytes from(Bytes Section, uint64_t Offset) {
  return Section.drop_front(std::min<uint64_t>(Offset, Section.size()));
}

DwarfUnit::DwarfUnit(const SymbolizedFile &File, const UnitReader &Reader,
                     const DwarfUnit *Skeleton)
    : File(File), Reader(Reader), Skeleton(Skeleton) {
  const Sections &All = File.debug().sections();
  Encoding Params = Reader.unit().Params;
  if (Skeleton) {
    Ranges = Skeleton->Ranges;
    if (Params.Version >= 5)
      Ranges = splitLists(All[SectionKind::RngLists], SectionKind::RngLists);
    else
      Ranges.Base =
          sectionOffset(Skeleton->root(), DW_AT_GNU_ranges_base).value_or(0);
    return;
  }

  Die Root = root();
  Ranges.Params = Params;
  Ranges.Addresses = {{}, Params.AddressSize, All.LittleEndian};
  for (Attribute Name : {DW_AT_GNU_addr_base, DW_AT_addr_base})
    if (std::optional<uint64_t> Base = sectionOffset(Root, Name))
      Ranges.Addresses.Table = from(All[SectionKind::Addr], *Base);
  Ranges.BaseAddress = Root.address(DW_AT_low_pc)
                           .value_or(Root.address(DW_AT_entry_pc).value_or(0));
  Ranges.Data =
      All[Params.Version >= 5 ? SectionKind::RngLists : SectionKind::Ranges];
  if (Params.Version >= 5)
    Ranges.Base = sectionOffset(Root, DW_AT_rnglists_base)
                      .value_or(listHeaderSize(Params));
}

DwarfUnit::~DwarfUnit() = default;

const DebugInfo &DwarfUnit::program() const { return File.program(); }

ListSection DwarfUnit::splitLists(Bytes Section, SectionKind Kind) const {
  ListSection Lists = Ranges;
  const Unit &U = Reader.unit();
  Lists.Data = from(Section, U.Package ? U.Package->offset(Kind) : 0);
  Lists.Params = U.Params;
  Lists.Base = U.Params.Version >= 5 ? listHeaderSize(U.Params) : 0;
  return Lists;
}

ListSection DwarfUnit::locationLists() const {
  SectionKind Kind =
      Ranges.Params.Version >= 5 ? SectionKind::LocLists : SectionKind::Loc;
  if (File.role() == SymbolizedFile::Role::Split)
    return splitLists(File.locations(Kind), Kind);
  ListSection Lists = Ranges;
  Lists.Data = File.locations(Kind);
  Lists.Base = sectionOffset(root(), DW_AT_loclists_base).value_or(0);
  return Lists;
}

const DwarfUnit &DwarfUnit::split() const {
  if (File.role() != SymbolizedFile::Role::Main || !Reader.dwoId())
    return *this;
  auto Open = [&]() -> Expected<std::unique_ptr<DwarfUnit>> {
    Expected<SplitRef> Ref = Reader.splitRef();
    if (!Ref)
      return Ref.takeError();
    const SymbolizedFile *Holder = program().splitFile(*Ref);
    return Holder ? Holder->openSplitUnit(*this, Ref->DwoId) : nullptr;
  };
  const DwarfUnit *Found = ensureOrWarn(Split, program(), Open);
  return Found ? *Found : *this;
}

const char *DwarfUnit::string(const FormValue &Value) const {
  if (Value.Form != DW_FORM_GNU_strp_alt && Value.Form != DW_FORM_strp_sup)
    return expectedToOptional(Reader.string(Value, 0)).value_or(nullptr);
  const SymbolizedFile *Shared = program().sharedFile();
  return Shared ? Shared->debug().string(SectionKind::Str, Value.Number)
                : nullptr;
}

Die DwarfUnit::target(const FormValue &Value) const {
  const SymbolizedFile *Holder = &File;
  DieAddress To;
  if (Value.Form == DW_FORM_GNU_ref_alt || Value.Form == DW_FORM_ref_sup4 ||
      Value.Form == DW_FORM_ref_sup8) {
    Holder = program().sharedFile();
    if (Holder)
      To = {Holder->debug().unitContaining(Value.Number), Value.Number};
  } else {
    To = expectedToOptional(Reader.reference(Value, 0)).value_or(To);
  }
  if (!To.In)
    return {};
  const DwarfUnit *Home = To.In == &Reader.unit() ? this : Holder->unit(*To.In);
  return Home ? Die(*Home, To.Offset) : Die();
}

const LineHeader *DwarfUnit::lineHeader() const {
  if (Skeleton)
    return Skeleton->lineHeader();
  return ensure(Header, [&] {
    std::optional<uint64_t> Offset = sectionOffset(root(), DW_AT_stmt_list);
    return Offset ? File.lineHeader(*Offset, *this) : nullptr;
  });
}

std::optional<LineTable> DwarfUnit::readLineTable() const {
  if (Skeleton)
    return Skeleton->readLineTable();
  const LineHeader *Files = lineHeader();
  if (!Files)
    return std::nullopt;
  LineTable Table(*Files, [&](uint64_t Offset) {
    return File.sectionOfLineAddress(Offset);
  });
  if (program().isDropped(0))
    Table.dropCodeAtZero();
  return Table;
}

const LineTable *DwarfUnit::lineTable() const {
  if (Skeleton)
    return Skeleton->lineTable();
  if (!lineHeader())
    return nullptr;
  return &ensure(Lines, [&] {
    ++program().counters().LineTables;
    return *readLineTable();
  });
}

std::optional<std::string> DwarfUnit::filePath(uint64_t Index,
                                               PathStyle Style) const {
  const LineHeader *Files = lineHeader();
  if (!Files)
    return std::nullopt;
  return Files->path(
      Index, (Skeleton ? Skeleton : this)->root().string(DW_AT_comp_dir),
      Style);
}

} // namespace fastindex
