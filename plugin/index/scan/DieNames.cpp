#include "index/scan/DieNames.h"

using namespace llvm;

namespace fastindex {

/// Beyond this depth a chain is suspected of being a cycle.
static constexpr unsigned MaxPlainChain = 8;

static uint8_t ownTraits(WalkedDie Die, const ReadPlan &Plan) {
  return Plan.Traits | trait::Resolved |
         (Die.Scope & scope::InClass ? trait::IsMethod : 0);
}

template <class T> T DieNames::orFail(Expected<T> Value) {
  if (Value)
    return *Value;
  if (Failure)
    consumeError(Value.takeError());
  else
    Failure.emplace(Value.takeError());
  return T();
}

StringSlot DieNames::slotOf(std::optional<const char *> Text) {
  if (!Text)
    return StringSlot::Absent;
  if (!*Text)
    return StringSlot::Null;
  Strings.push_back(*Text);
  return StringSlot(Strings.size() - 1 + size_t(StringSlot::First));
}

LLVM_ATTRIBUTE_NOINLINE void DieNames::readRare(Cursor &In,
                                                const ReadStep &Step,
                                                uint64_t Die,
                                                OwnAttributes &Own) {
  FormValue Value =
      readForm(In, Step.Form, Reader->unit().Params, Step.IsNonZero);
  switch (Step.Into) {
  case ReadStep::Name:
    Own.Facts.Name = slotOf(orFail(Reader->string(Value, Die)));
    break;
  case ReadStep::Linkage:
    Own.Facts.Linkage = slotOf(orFail(Reader->string(Value, Die)));
    break;
  case ReadStep::Origin:
    Own.Origin = orFail(Reader->reference(Value, Die));
    break;
  case ReadStep::Declaration:
    Own.IsDeclaration = Value.Number || !Value.Block.empty();
    break;
  case ReadStep::Ignored:
    break;
  }
}

/// The walk has checked the DIE's code and extent.
LLVM_ATTRIBUTE_ALWAYS_INLINE DieNames::OwnAttributes
DieNames::readOwn(WalkedDie Die) {
  const Unit &U = Reader->unit();
  Cursor In = Reader->cursor(U.Offset + Die.Offset);
  OwnAttributes Own;
  Own.Plan = &Plan->Reads[In.uleb()];
  Own.Facts.Traits = ownTraits(Die, *Own.Plan);
  for (const ReadStep &Step : ArrayRef(
           Plan->ReadSteps.data() + Own.Plan->FirstStep, Own.Plan->NumSteps)) {
    In.advance(Step.Skip);
    // The forms that compilers use, when they hold a good value.
    if (Step.Into == ReadStep::Ignored &&
        (Step.Form == dw::DW_FORM_addrx || Step.Form == dw::DW_FORM_exprloc)) {
      uint64_t Number = In.uleb();
      In.advance(Step.Form == dw::DW_FORM_exprloc ? Number : 0);
      continue;
    }
    Cursor Ahead = In;
    const char *Text = nullptr;
    if (Step.Into == ReadStep::Origin) {
      if (Step.Form == dw::DW_FORM_ref4) {
        Own.Origin = {&U, U.Offset + Ahead.u32()};
        if (U.contains(Own.Origin.Offset)) {
          In = Ahead;
          continue;
        }
      }
    } else if (Step.Into == ReadStep::Name || Step.Into == ReadStep::Linkage) {
      if (Step.Form == dw::DW_FORM_strp)
        Text = Reader->file().string(SectionKind::Str,
                                     Ahead.sized(U.Params.OffsetSize));
      else if (Step.Form == dw::DW_FORM_strx2)
        Text = Reader->indexedString(Ahead.u16());
      else if (Step.Form == dw::DW_FORM_strx1)
        Text = Reader->indexedString(Ahead.u8());
    }
    if (Text) {
      (Step.Into == ReadStep::Name ? Own.Facts.Name : Own.Facts.Linkage) =
          slotOf(Text);
    } else {
      Cursor Rare = In;
      readRare(Rare, Step, U.Offset + Die.Offset, Own);
      Ahead = Rare;
    }
    In = Ahead;
  }
  return Own;
}

DieFacts DieNames::factsOfAny(DieAddress Die) {
  DieFacts &Facts = OtherFacts[{Die.In, Die.Offset}];
  if (!Facts.Traits) {
    MergedDie Merged = orFail(mergeOrigins(*File, Die));
    Facts = {slotOf(Merged.Name), slotOf(Merged.Linkage),
             uint8_t(Merged.Traits | trait::Irregular | trait::Resolved),
             uint16_t(std::max(Merged.ChainLength - 1, 0))};
  }
  return Facts;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE DieFacts
DieNames::resolve(WalkedDie Die, const OwnAttributes &Own, unsigned Depth) {
  const Unit &U = Reader->unit();
  DieFacts Facts = Own.Facts;
  if (LLVM_UNLIKELY(Facts.Traits & trait::Irregular || Depth > MaxPlainChain))
    return factsOfAny({&U, U.Offset + Die.Offset});
  if (!Own.Origin.In)
    return Facts;

  std::optional<uint32_t> Target;
  if (Own.Origin.In == &U)
    Target = Walk->findTarget(Own.Origin.Offset - U.Offset);
  DieFacts Origin =
      Target ? factsOfTarget(*Target, Depth + 1) : factsOfAny(Own.Origin);
  // The general way tells whether the chain is really too long.
  if (LLVM_UNLIKELY(++Origin.NumOrigins >= MaxChainLength))
    return factsOfAny({&U, U.Offset + Die.Offset});
  Origin.Traits |= Facts.Traits;
  if (Facts.Name == StringSlot::Absent && Facts.Linkage == StringSlot::Absent)
    return Origin;

  // If the chain leads back here, this DIE's names would count twice.
  if (Origin.Traits & trait::Irregular)
    return factsOfAny({&U, U.Offset + Die.Offset});
  if (Facts.Linkage != StringSlot::Absent &&
      Origin.Linkage != StringSlot::Absent)
    Origin.Traits |= trait::ManyLinkageNames;
  if (Origin.Name == StringSlot::Absent || Own.Plan->KeepsName)
    Origin.Name = Facts.Name;
  if (Origin.Linkage == StringSlot::Absent || Own.Plan->KeepsLinkage)
    Origin.Linkage = Facts.Linkage;
  return Origin;
}

LLVM_ATTRIBUTE_NOINLINE DieFacts DieNames::resolveTarget(uint32_t Number,
                                                         unsigned Depth) {
  WalkedDie Die = Walk->targets()[Number];
  return TargetFacts[Number] = resolve(Die, readOwn(Die), Depth);
}

StringSlot DieNames::parentOf(WalkedDie Die, const ReadPlan &Of) {
  if (Of.HasReference)
    return StringSlot::Absent;
  if (Die.Scope & scope::TopLevel)
    return StringSlot::Null;
  if (!(Die.Scope & scope::NamedParent))
    return StringSlot::Absent;
  StringSlot Name = factsOfTarget(Die.parent(), 0).Name;
  return isText(Name) ? Name : StringSlot::Absent;
}

Error DieNames::run(ScannedFile &InFile, const UnitReader &InReader,
                    const ScanPlan &InPlan, const DieWalk &InWalk) {
  File = &InFile;
  Reader = &InReader;
  Plan = &InPlan;
  Walk = &InWalk;
  Strings.clear();
  OtherFacts.clear();
  TargetFacts.resize_for_overwrite(Walk->targets().size());
  std::memset(TargetFacts.data(), 0, TargetFacts.size_in_bytes());
  Dies.resize_for_overwrite(Walk->candidates().size());

  NamedDie *Out = Dies.data();
  const Unit &U = InReader.unit();
  const Cursor UnitStart = InReader.cursor(U.Offset);
  const ReadPlan *Reads = InPlan.Reads.data();
  for (WalkedDie Die : Walk->candidates()) {
    Cursor In = UnitStart;
    In.advance(Die.Offset);
    if (const ReadPlan &Read = Reads[In.uleb()]; Read.IsInstance) {
      uint32_t Origin = In.u32();
      if (std::optional<uint32_t> Target =
              Origin < U.size() ? InWalk.findTarget(Origin) : std::nullopt) {
        DieFacts Facts = factsOfTarget(*Target, 1);
        if (LLVM_UNLIKELY(Facts.NumOrigins + 1U >= MaxChainLength))
          Facts = factsOfAny({&U, U.Offset + Die.Offset});
        Facts.Traits |= ownTraits(Die, Read);
        *Out = {Die.Offset,         Facts.Name,        Facts.Linkage,
                StringSlot::Absent, DieRole::Function, Facts.Traits};
        Out += isText(Facts.Name) && Facts.Traits & trait::HasAddress;
        continue;
      }
    }
    OwnAttributes Own = readOwn(Die);
    DieFacts Facts = resolve(Die, Own, 0);
    if (LLVM_UNLIKELY(Failure.has_value()))
      return std::move(*std::exchange(Failure, std::nullopt));
    *Out = {Die.Offset,         Facts.Name,     Facts.Linkage,
            StringSlot::Absent, Own.Plan->Role, Facts.Traits};
    bool HasRows = isText(Facts.Name);
    switch (Own.Plan->Role) {
    case DieRole::Function:
      HasRows &= (Facts.Traits & trait::HasAddress) != 0;
      break;
    case DieRole::Type:
      HasRows = (HasRows || isText(Facts.Linkage)) && !Own.IsDeclaration;
      Out->Parent = parentOf(Die, *Own.Plan);
      break;
    case DieRole::Member:
      HasRows &= Own.IsDeclaration && Die.Scope & scope::InClass;
      [[fallthrough]];
    case DieRole::Variable:
      HasRows &= (Facts.Traits & trait::HasLocation) != 0;
      break;
    case DieRole::Namespace:
    case DieRole::None:
      break;
    }
    Out += HasRows;
  }
  Dies.truncate(Out - Dies.data());
  return Failure ? std::move(*std::exchange(Failure, std::nullopt))
                 : Error::success();
}

} // namespace fastindex
