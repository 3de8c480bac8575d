#include "dwarf/UnitLinks.h"
#include "dwarf/FileList.h"
#include "support/Hash.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {
namespace {

enum class Link : uint8_t {
  None,
  Die,
  String,
  LineString,
  Import,
  Unmovable,
  Indirect
};

Link linkOf(const AttributeSpec &Spec, bool InSharedFile) {
  switch (Spec.Form) {
  case DW_FORM_GNU_ref_alt:
  case DW_FORM_ref_sup4:
  case DW_FORM_ref_sup8:
    return InSharedFile ? Link::Unmovable : Link::Die;
  case DW_FORM_GNU_strp_alt:
  case DW_FORM_strp_sup:
    return InSharedFile ? Link::Unmovable : Link::String;
  case DW_FORM_indirect:
    return Link::Indirect;
  case DW_FORM_ref_addr:
    return InSharedFile                     ? Link::Die
           : Spec.Attribute == DW_AT_import ? Link::Import
                                            : Link::None;
  case DW_FORM_strp:
    return InSharedFile ? Link::String : Link::None;
  case DW_FORM_line_strp:
    return InSharedFile ? Link::LineString : Link::None;
  case DW_FORM_sec_offset:
    return InSharedFile && Spec.Attribute != DW_AT_stmt_list ? Link::Unmovable
                                                             : Link::None;
  case DW_FORM_strx:
  case DW_FORM_strx1:
  case DW_FORM_strx2:
  case DW_FORM_strx3:
  case DW_FORM_strx4:
  case DW_FORM_loclistx:
  case DW_FORM_rnglistx:
    return InSharedFile ? Link::Unmovable : Link::None;
  default:
    return Link::None;
  }
}

/// A value of 8 bytes becomes one of 4, and an attribute that means nothing.
void writeStandardSpec(const AttributeSpec &Spec, Link Kind, Encoding Params,
                       bool LittleEndian, raw_ostream &Out) {
  Form New = Kind == Link::Die ? DW_FORM_ref_addr
             : Kind == Link::String || Kind == Link::LineString ? DW_FORM_strp
                                                                : Spec.Form;
  bool IsPadded = New == DW_FORM_ref_addr &&
                  shapeOf(Spec.Form, Params).Size > Params.OffsetSize;
  auto Write = [&](uint64_t Name, uint64_t Encoded) {
    encodeULEB128(Name, Out);
    encodeULEB128(Encoded, Out);
  };
  if (IsPadded && !LittleEndian)
    Write(DW_AT_lo_user, DW_FORM_data4);
  Write(Spec.Attribute, New);
  if (New == DW_FORM_implicit_const)
    encodeSLEB128(Spec.ImplicitConst, Out);
  if (IsPadded && LittleEndian)
    Write(DW_AT_lo_user, DW_FORM_data4);
}

} // namespace

struct LinkScanner::Plan {
  struct Step {
    AttributeSpec Spec;
    Link Kind;
  };

  AbbrevTable Abbrevs;
  /// For each code: its links, and what must be read to get to them.
  std::vector<SmallVector<Step, 0>> Steps;
  std::string Standard;
  /// Where the attributes of each partial unit end in it.
  std::vector<size_t> RootEnds;

  void add(uint64_t Code, Encoding Params, bool LittleEndian,
           bool InSharedFile) {
    const Abbrev &Kind = Abbrevs.all()[Code];
    raw_string_ostream Out(Standard);
    encodeULEB128(Code, Out);
    encodeULEB128(Kind.Tag, Out);
    Out << char(Kind.HasChildren);
    SmallVector<Step, 16> All;
    for (const AttributeSpec &Spec : Abbrevs.specs(Kind)) {
      All.push_back({Spec, linkOf(Spec, InSharedFile)});
      writeStandardSpec(Spec, All.back().Kind, Params, LittleEndian, Out);
    }
    if (Kind.Tag == DW_TAG_partial_unit)
      RootEnds.push_back(Standard.size());
    Out.write_zeros(2);
    while (!All.empty() && All.back().Kind == Link::None)
      All.pop_back();
    for (auto [I, Each] : enumerate(All))
      if (Each.Kind != Link::None ||
          All[I + 1].Spec.Offset == AttributeSpec::VariableOffset)
        Steps[Code].push_back(Each);
  }
};

LinkScanner::LinkScanner(const UnitTable &File, const UnitTable &Shared)
    : File(File), Shared(Shared), Plans(File.numAbbrevGroups()),
      Links(File.units().size()) {}

LinkScanner::~LinkScanner() = default;

Expected<const LinkScanner::Plan &> LinkScanner::planOf(const Unit &U) const {
  return Plans[U.AbbrevGroup].get([&]() -> Expected<Plan> {
    const Sections &Data = File.sections();
    Plan New;
    if (Error E = New.Abbrevs.parse(Data, U.AbbrevOffset, U.Params))
      return E;
    New.Steps.resize(New.Abbrevs.all().size());
    for (uint64_t Code = 0; Code < New.Steps.size(); ++Code)
      if (New.Abbrevs.find(Code))
        New.add(Code, U.Params, Data.LittleEndian, &File == &Shared);
    New.Standard += '\0';
    return New;
  });
}

std::string LinkScanner::standardAbbrevsOf(const Unit &U,
                                           uint16_t Language) const {
  const Plan &Own = cantFail(planOf(U));
  std::string Table;
  raw_string_ostream Out(Table);
  size_t Done = 0;
  for (size_t End : Language ? ArrayRef(Own.RootEnds) : ArrayRef<size_t>()) {
    Out << StringRef(Own.Standard).slice(std::exchange(Done, End), End);
    // This form takes no room in the DIE.
    Out << char(DW_AT_language) << char(DW_FORM_implicit_const);
    encodeSLEB128(Language, Out);
  }
  Out << StringRef(Own.Standard).substr(Done);
  return Table;
}

Expected<const UnitLinks &> LinkScanner::linksOf(const Unit &U) const {
  return Links[File.indexOf(U)].get([&] { return scan(U); });
}

UnitLinks::Namespace LinkScanner::readNamespace(const UnitReader &Reader,
                                                uint64_t Die,
                                                uint64_t Parent) const {
  const char *Name = nullptr;
  bool IsInline = false;
  // The walk has stepped over it, and the scan reports a bad string.
  consumeError(
      Reader
          .readDie(Die,
                   [&](Attribute Which, const FormValue &Value) {
                     if (Which == DW_AT_export_symbols)
                       IsInline = Value.Number;
                     else if (Which == DW_AT_name)
                       Name =
                           linkOf({Which, Value.Form}, false) == Link::String
                               ? Shared.string(SectionKind::Str, Value.Number)
                               : expectedToOptional(Reader.string(Value, Die))
                                     .value_or(nullptr);
                   })
          .takeError());
  StringRef Text = Name;
  return {XXH3_64bits_withSeed(Text.data(), Text.size(), Parent),
          uint32_t(Die - Reader.unit().Offset), IsInline};
}

void LinkScanner::readRoot(const UnitReader &Reader, UnitLinks &Found) const {
  const Unit &U = Reader.unit();
  Cursor Root = Reader.cursor(U.FirstDie);
  const Abbrev *Kind = Reader.abbrevs().find(Root.uleb());
  if (!Kind)
    return;
  Found.IsPartial = Kind->Tag == DW_TAG_partial_unit || &File == &Shared;
  for (const AttributeSpec &Spec : Reader.abbrevs().specs(*Kind)) {
    uint64_t At = Root.offset();
    FormValue Value = readForm(Root, Spec.Form, U.Params);
    if (Spec.Attribute != DW_AT_stmt_list ||
        (Spec.Form != DW_FORM_sec_offset && Spec.Form != DW_FORM_data4))
      continue;
    if (Found.IsPartial) {
      Found.Files = At - U.Offset;
      continue;
    }
    std::optional<LineHeader> List =
        expectedToOptional(readFileList(File, Value.Number));
    if (!List || List->Params.Version < 5 || List->Folders.empty())
      continue;
    Found.BuildFolder = List->Folders[0].Name;
    for (const LineHeader::File &Each : drop_begin(List->Folders))
      if (Each.Name[0] != '/')
        Found.RelativeFolders.emplace_back(Each.Name);
  }
}

Expected<UnitLinks> LinkScanner::scan(const Unit &U) const {
  const Sections &Data = File.sections();
  if (U.Params.OffsetSize != 4 ||
      (U.Params.Version == 2 && U.Params.AddressSize < 4))
    return Data.error(U.Section, U.Offset, "only 32-bit offsets can be joined");
  Expected<const Plan &> Own = planOf(U);
  if (!Own)
    return Own.takeError();
  Expected<UnitReader> Reader = UnitReader::create(File, U, Own->Abbrevs);
  if (!Reader)
    return Reader.takeError();

  UnitLinks Found{.Language = uint16_t(Reader->language())};
  const char *Problem = nullptr;
  const Unit *Target = nullptr;
  auto Note = [&](const Plan::Step &Each, const FormValue &Value, uint64_t End,
                  Tag Of) {
    // In a big-endian file, the low half of a wide value comes last.
    uint32_t At = End - U.Offset -
                  (Data.LittleEndian ? shapeOf(Value.Form, U.Params).Size : 4);
    if (Each.Kind == Link::Die) {
      if (!Target || !Target->contains(Value.Number))
        Target = Shared.unitContaining(Value.Number);
      if (!Target) {
        Problem = "a reference points into no unit of the shared file";
        return;
      }
      Found.Dies.push_back({At, uint32_t(Shared.indexOf(*Target))});
      if (Of == DW_TAG_imported_unit)
        Found.SharedImports.push_back(Shared.indexOf(*Target));
    } else if (Each.Kind == Link::String || Each.Kind == Link::LineString) {
      bool IsPlain = Each.Kind == Link::String;
      (IsPlain ? Found.Strings : Found.LineStrings).push_back(At);
      if (!Shared.string(IsPlain ? SectionKind::Str : SectionKind::LineStr,
                         Value.Number))
        Problem = "a string lies outside the shared file's";
    } else if (Each.Kind == Link::Import) {
      if (const Unit *Imported = Of == DW_TAG_imported_unit
                                     ? File.unitContaining(Value.Number)
                                     : nullptr)
        Found.OwnImports.push_back(File.indexOf(*Imported));
    } else if (Each.Kind == Link::Unmovable || Value.Form == DW_FORM_ref_addr ||
               linkOf({Each.Spec.Attribute, Value.Form}, &File == &Shared) !=
                   Link::None) {
      Problem = "a value has a form that cannot be joined";
    }
  };
  uint64_t Last = 0;
  const Abbrev *FirstKind = Own->Abbrevs.all().data();
  // By depth. Only namespaces hold namespaces.
  SmallVector<uint64_t> Scopes;
  if (Error E =
          Reader->walk([&](uint64_t Die, const Abbrev &Kind, size_t Depth) {
            if (LLVM_UNLIKELY(Kind.Tag == DW_TAG_namespace) && Depth) {
              Scopes.resize(Depth);
              Found.Namespaces.push_back(
                  readNamespace(*Reader, Die, Scopes.back()));
              Scopes.push_back(Found.Namespaces.back().Name);
            }
            ArrayRef<Plan::Step> Steps = Own->Steps[&Kind - FirstKind];
            if (Steps.empty())
              return true;
            Cursor First = Reader->cursor(Last = Die);
            First.uleb();
            Cursor In = First;
            for (const Plan::Step &Each : Steps) {
              if (Each.Spec.Offset != AttributeSpec::VariableOffset)
                (In = First).advance(Each.Spec.Offset);
              FormValue Value = readForm(In, Each.Spec.Form, U.Params);
              if (Each.Kind != Link::None)
                Note(Each, Value, In.offset(), Kind.Tag);
            }
            return !Problem;
          }))
    return E;
  if (Problem)
    return Reader->error(Last, Problem);
  readRoot(*Reader, Found);
  return Found;
}

} // namespace fastindex
