#include "index/scan/ScanPlan.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

struct ScanPlan::Survey {
  unsigned Names = 0, Linkages = 0, Origins = 0;
  bool Signature = false, MayBeDeclaration = false, IsDeclaration = false;
};

bool isClassTag(Tag Tag) {
  return Tag == DW_TAG_class_type || Tag == DW_TAG_structure_type ||
         Tag == DW_TAG_union_type;
}

uint8_t traitOf(Attribute Name) {
  switch (Name) {
  case DW_AT_low_pc:
  case DW_AT_high_pc:
  case DW_AT_ranges:
  case DW_AT_entry_pc:
    return trait::HasAddress;
  case DW_AT_location:
  case DW_AT_const_value:
    return trait::HasLocation;
  default:
    return 0;
  }
}

/// Spares most attributes a switch, whose jump is hard to predict.
static bool mayMatter(Attribute Name) {
  constexpr uint64_t One = 1;
  constexpr uint64_t Common =
      One << DW_AT_sibling | One << DW_AT_byte_size | One << DW_AT_decl_column |
      One << DW_AT_decl_file | One << DW_AT_decl_line | One << DW_AT_external;
  return Name >= 64 || !(Common >> Name & 1);
}

static DieRole roleOf(Tag Tag, Encoding Params, Rules Lldb) {
  switch (Tag) {
  case DW_TAG_subprogram:
  case DW_TAG_inlined_subroutine:
    return DieRole::Function;
  case DW_TAG_array_type:
  case DW_TAG_base_type:
  case DW_TAG_class_type:
  case DW_TAG_constant:
  case DW_TAG_enumeration_type:
  case DW_TAG_string_type:
  case DW_TAG_structure_type:
  case DW_TAG_subroutine_type:
  case DW_TAG_typedef:
  case DW_TAG_union_type:
  case DW_TAG_unspecified_type:
    return DieRole::Type;
  case DW_TAG_namespace:
  case DW_TAG_imported_declaration:
    return DieRole::Namespace;
  case DW_TAG_variable:
    return DieRole::Variable;
  case DW_TAG_member:
    return Lldb.StaticMembers && Params.Version < 5 ? DieRole::Member
                                                    : DieRole::None;
  default:
    return DieRole::None;
  }
}

ScanPlan::Survey ScanPlan::compileReads(const Abbrev &Kind, Encoding Params,
                                        Rules Lldb, ReadPlan &Plan) {
  Survey Has;
  ArrayRef<AttributeSpec> Specs = Abbrevs.specs(Kind);
  Plan.FirstStep = ReadSteps.size();
  // Steps are only made up to the last attribute that is wanted.
  size_t Planned = 0;
  auto Want = [&](size_t Wanted, ReadStep::Field Into) {
    uint16_t Skip = 0;
    if (Specs[Wanted].Offset != AttributeSpec::VariableOffset) {
      Skip = Specs[Wanted].Offset - Specs[Planned].Offset;
      Planned = Wanted;
    }
    for (; Planned <= Wanted; ++Planned) {
      const AttributeSpec &Spec = Specs[Planned];
      if (Planned < Wanted)
        if (FormShape Shape = shapeOf(Spec.Form, Params);
            Shape.Layout == FormLayout::Fixed) {
          Skip += Shape.Size;
          continue;
        }
      ReadSteps.push_back({std::exchange(Skip, 0), Spec.Form,
                           Planned == Wanted ? Into : ReadStep::Ignored,
                           Spec.ImplicitConst != 0});
    }
  };
  for (size_t I = 0; I < Specs.size(); ++I) {
    if (!mayMatter(Specs[I].Attribute))
      continue;
    bool Wins = Has.Origins && !Lldb.OriginsComeLast;
    switch (Specs[I].Attribute) {
    case DW_AT_name:
      ++Has.Names;
      Plan.KeepsName = Wins;
      Want(I, ReadStep::Name);
      break;
    case DW_AT_linkage_name:
    case DW_AT_MIPS_linkage_name:
      ++Has.Linkages;
      Plan.KeepsLinkage = Wins;
      Want(I, ReadStep::Linkage);
      break;
    case DW_AT_specification:
    case DW_AT_abstract_origin:
      ++Has.Origins;
      Want(I, ReadStep::Origin);
      break;
    case DW_AT_signature:
      Has.Signature = true;
      break;
    case DW_AT_declaration:
      Has.MayBeDeclaration = true;
      Has.IsDeclaration = Specs[I].Form == DW_FORM_flag_present;
      if (Plan.Role == DieRole::Type || Plan.Role == DieRole::Member)
        Want(I, ReadStep::Declaration);
      break;
    default:
      Plan.Traits |= traitOf(Specs[I].Attribute);
    }
  }
  Plan.NumSteps = ReadSteps.size() - Plan.FirstStep;
  Plan.HasReference = Has.Origins || Has.Signature;
  if (Has.Origins > 1 || Has.Names > 1 || Has.Linkages > 1 || Has.Signature)
    Plan.Traits |= trait::Irregular;
  else if (Plan.Role == DieRole::Function && Plan.NumSteps == 1 && Has.Origins)
    Plan.IsInstance =
        ReadSteps.back().Form == DW_FORM_ref4 && ReadSteps.back().Skip == 0;
  return Has;
}

/// How a DIE changes the scope for its children.
static void planScope(Tag Tag, bool HasName, bool HasReference,
                      ScopeStep &Step) {
  using namespace scope;
  Step.Gain = Any;
  Step.Keep = Global;
  switch (Tag) {
  case DW_TAG_compile_unit:
  case DW_TAG_partial_unit:
    Step.Gain |= Global | TopLevel;
    return;
  case DW_TAG_type_unit:
    Step.Gain |= TopLevel;
    return;
  case DW_TAG_subprogram:
  case DW_TAG_lexical_block:
  case DW_TAG_inlined_subroutine:
    Step.Keep = 0;
    return;
  case DW_TAG_namespace:
    if (!HasName && !HasReference)
      Step.Keep = ~InClass;
    break;
  default:
    if (!isClassTag(Tag))
      return;
    Step.Gain |= InClass;
  }
  Step.TargetIf = Any;
  if (HasName && !HasReference)
    Step.Gain |= NamedParent;
}

static WalkStep planWalk(const AbbrevTable &Table, const Abbrev &Kind,
                         ScopeStep Lists) {
  WalkStep Step{Kind.FixedSize, 0, Kind.HasChildren,
                Kind.HasChildren || Lists.TargetIf || Lists.CandidateIf,
                WalkStep::Fixed};
  if (!Kind.FirstStep)
    return Step;
  const SkipStep &First = Table.firstStep(Kind);
  bool IsOneBlock = First.IsLast && First.Layout == FormLayout::BlockLeb;
  Step.Size = IsOneBlock ? WalkStep::OneBlock : WalkStep::Variable;
  Step.AfterBlock = First.Then;
  return Step;
}

Error ScanPlan::compile(const Sections &File, uint64_t Offset, Encoding Params,
                        Rules Lldb) {
  if (Error E = Abbrevs.parse(File, Offset, Params))
    return E;
  ArrayRef<Abbrev> All = Abbrevs.all();
  Walk.assign(std::max<size_t>(All.size(), 128), WalkStep());
  Scopes.assign(All.size(), ScopeStep());
  Reads.assign(All.size(), ReadPlan());
  ReadSteps.clear();
  Walk[0].Size = WalkStep::Fixed;
  Walk[0].DepthChange = -1;

  for (auto [Kind, Stride, Step, Plan] : zip_first(All, Walk, Scopes, Reads)) {
    if (!Kind.Tag)
      continue;
    Plan.Role = roleOf(Kind.Tag, Params, Lldb);
    Survey Has;
    if (Plan.Role != DieRole::None || Kind.Tag == DW_TAG_member)
      Has = compileReads(Kind, Params, Lldb, Plan);
    planScope(Kind.Tag, Has.Names, Plan.HasReference, Step);

    // A missing target costs only time, so these follow what compilers do.
    if (Kind.Tag == DW_TAG_subprogram ||
        (Kind.Tag == DW_TAG_member && Has.MayBeDeclaration))
      Step.TargetIf = scope::Any;
    else if (Kind.Tag == DW_TAG_variable)
      Step.TargetIf = scope::Global;

    auto Could = [&](bool Own) { return Own || Has.Origins; };
    switch (Plan.Role) {
    case DieRole::Function:
      if (Could(Has.Names && Plan.Traits & trait::HasAddress))
        Step.CandidateIf = scope::Any;
      break;
    case DieRole::Type:
      if (Could(Has.Names || Has.Linkages) && !Has.IsDeclaration)
        Step.CandidateIf = scope::Any;
      break;
    case DieRole::Namespace:
      if (Could(Has.Names))
        Step.CandidateIf = scope::Any;
      break;
    case DieRole::Member:
    case DieRole::Variable:
      if (Could(Has.Names && Plan.Traits & trait::HasLocation) &&
          (Plan.Role == DieRole::Variable || Has.MayBeDeclaration))
        Step.CandidateIf = scope::Global;
      break;
    case DieRole::None:
      break;
    }
    Stride = planWalk(Abbrevs, Kind, Step);
  }

  Plain.Advance.fill(PlainSteps::NotPlain);
  for (auto [Code, Step] : enumerate(ArrayRef(Walk).take_front(128))) {
    if (Step.Size == WalkStep::Fixed)
      Plain.Advance[Code] =
          WalkState::of(1 + Step.FixedSize, 0, Step.DepthChange);
    Plain.IsListed[Code] = Step.IsListed;
  }
  return Error::success();
}

} // namespace fastindex
