#include "fastindex/symbolize/Die.h"
#include "fastindex/dwarf/Locations.h"
#include "fastindex/symbolize/DwarfUnit.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

/// Real chains of origins have three links.
static constexpr size_t MaxOrigins = 64;

static bool isConstant(Form Encoded) {
  return is_contained({DW_FORM_data1, DW_FORM_data2, DW_FORM_data4,
                       DW_FORM_data8, DW_FORM_udata, DW_FORM_implicit_const},
                      Encoded);
}

Die::Die(const DwarfUnit &In, uint64_t Offset)
    : In(&In), Offset(Offset),
      Kind(In.reader().abbrevs().find(In.reader().cursor(Offset).uleb())) {}

Cursor Die::attributes() const {
  Cursor At = In->reader().cursor(Offset);
  At.uleb();
  return At;
}

std::optional<FormValue> Die::find(Attribute Name) const {
  if (!Kind)
    return std::nullopt;
  ArrayRef<AttributeSpec> Specs = In->reader().abbrevs().specs(*Kind);
  const AttributeSpec *Wanted = find_if(
      Specs, [&](const AttributeSpec &Spec) { return Spec.Attribute == Name; });
  if (Wanted == Specs.end())
    return std::nullopt;
  const AttributeSpec *Spec = Wanted;
  while (Spec->Offset == AttributeSpec::VariableOffset)
    --Spec;
  Cursor At = attributes();
  At.advance(Spec->Offset);
  Encoding Params = In->reader().unit().Params;
  for (; Spec != Wanted; ++Spec)
    readForm(At, Spec->Form, Params);
  FormValue Value = readForm(At, Spec->Form, Params, Spec->ImplicitConst);
  return At.failed() ? std::nullopt : std::optional(Value);
}

std::optional<uint64_t> Die::number(Attribute Name) const {
  std::optional<FormValue> Value = find(Name);
  return Value && isConstant(Value->Form) ? std::optional(Value->Number)
                                          : std::nullopt;
}

std::optional<uint64_t> Die::address(Attribute Name) const {
  std::optional<FormValue> Value = find(Name);
  return Value ? In->addresses().resolve(*Value) : std::nullopt;
}

const char *Die::string(Attribute Name) const {
  std::optional<FormValue> Value = find(Name);
  return Value ? In->string(*Value) : nullptr;
}

Die Die::target(Attribute Name) const {
  std::optional<FormValue> Value = find(Name);
  return Value ? In->target(*Value) : Die();
}

Die Die::holderOf(ArrayRef<Attribute> Names) const {
  SmallVector<Die, 4> Pending = {*this};
  for (size_t Left = MaxOrigins; Left && !Pending.empty(); --Left) {
    Die Next = Pending.pop_back_val();
    if (any_of(Names, [&](Attribute Name) { return Next.find(Name); }))
      return Next;
    for (Attribute Link :
         {DW_AT_abstract_origin, DW_AT_specification, DW_AT_signature})
      if (Die Target = Next.target(Link))
        Pending.push_back(Target);
  }
  return {};
}

const char *Die::name() const {
  return holderOf(DW_AT_name).string(DW_AT_name);
}

const char *Die::linkageName() const {
  Die Holder = holderOf({DW_AT_linkage_name, DW_AT_MIPS_linkage_name});
  const char *Name = Holder.string(DW_AT_MIPS_linkage_name);
  return Name ? Name : Holder.string(DW_AT_linkage_name);
}

bool Die::ranges(SmallVectorImpl<AddressRange> &Out) const {
  std::optional<uint64_t> Low = address(DW_AT_low_pc);
  if (Low && *Low != tombstone(In->addresses().AddressSize))
    if (std::optional<FormValue> Value = find(DW_AT_high_pc))
      if (std::optional<uint64_t> High =
              isConstant(Value->Form) ? *Low + Value->Number
                                      : In->addresses().resolve(*Value)) {
        Out.push_back({*Low, *High});
        return true;
      }
  std::optional<FormValue> List = find(DW_AT_ranges);
  return !List || readRanges(In->rangeLists(), *List, Out);
}

SmallVector<Bytes, 2> Die::locations() const {
  std::optional<FormValue> Value = find(DW_AT_location);
  if (!Value)
    return {};
  bool IsList =
      Value->Form == DW_FORM_sec_offset || Value->Form == DW_FORM_loclistx ||
      (In->reader().unit().Params.Version <= 3 &&
       (Value->Form == DW_FORM_data4 || Value->Form == DW_FORM_data8));
  if (!IsList)
    return {Value->Block};
  SmallVector<Bytes, 2> All;
  if (!readLocations(In->locationLists(), *Value,
                     In->reader().file().sections().IsSplit, All))
    All.clear();
  return All;
}

void Die::walk(function_ref<bool(Die, size_t)> Visit) const {
  if (!Kind || !Kind->HasChildren)
    return;
  Die Next = *this;
  size_t Deepest = SIZE_MAX;
  auto OnDie = [&](uint64_t At, const Abbrev &Of, size_t Depth) {
    Next.Offset = At;
    Next.Kind = &Of;
    if (Depth && Depth <= Deepest)
      Deepest = Visit(Next, Depth) ? SIZE_MAX : Depth;
    return true;
  };
  // What precedes any damage is still of use.
  consumeError(In->reader().walk(Offset, OnDie));
}

} // namespace fastindex
