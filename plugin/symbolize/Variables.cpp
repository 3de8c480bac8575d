#include "symbolize/Variables.h"
#include "fastindex/support/WorkerPool.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

/// The value of an expression that is an address, and at most one addition.
static std::optional<uint64_t> fixedAddress(Bytes Expression,
                                            const AddressPool &Pool) {
  Cursor In(Expression, 0, Pool.LittleEndian);
  uint8_t Operation = In.u8();
  std::optional<uint64_t> Address;
  if (Operation == DW_OP_addr)
    Address = In.sized(Pool.AddressSize);
  else if (Operation == DW_OP_addrx)
    Address = Pool.at(In.uleb());
  if (Address && !In.atEnd()) {
    if (In.u8() != DW_OP_plus_uconst)
      return std::nullopt;
    *Address += In.uleb();
  }
  return In.atEnd() && !In.failed() ? Address : std::nullopt;
}

static AddressMap mapVariables(const DwarfUnit &Unit) {
  std::vector<Span> Spans;
  Unit.root().walk([&](Die Each, size_t) {
    if (Each.tag() != DW_TAG_variable)
      return !isType(Each.tag());
    for (Bytes Expression : Each.locations())
      if (auto Start = fixedAddress(Expression, Unit.addresses())) {
        uint64_t Size = Each.typeSize().value_or(1);
        if (*Start != UINT64_MAX)
          Spans.push_back({{*Start, *Start + Size}, Each.offset()});
        break;
      }
    return true;
  });
  return AddressMap::latestStarts(std::move(Spans));
}

VariableIndex::VariableIndex(const DebugInfo &Of)
    : Program(&Of), ByUnit(Of.numUnits()) {
  ++Of.counters().VariableIndexes;
  parallelFor(ByUnit.size(), [&](size_t Index) {
    const DwarfUnit *Unit = Of.unit(Index);
    if (Unit && !Unit->reader().unit().isTypeUnit())
      ByUnit[Index] = mapVariables(*Unit);
  });
  std::vector<Span> All;
  for (auto [Index, Map] : enumerate(ByUnit))
    for (const Span &Each : Map.spans())
      All.push_back({Each.Range, Index});
  Units = AddressMap::lowestOwners(std::move(All));
}

Die VariableIndex::find(uint64_t Address) const {
  std::optional<uint64_t> Index = Program->unitAt(Address);
  if (!Index)
    Index = Units.find(Address);
  std::optional<uint64_t> Offset =
      Index ? ByUnit[*Index].find(Address) : std::nullopt;
  return Offset ? Die(*Program->unit(*Index), *Offset) : Die();
}

static std::optional<int64_t> frameOffset(Die Variable, Die Function) {
  // An offset from the register that is the frame base counts too.
  uint8_t FromRegister = DW_OP_fbreg;
  Bytes Base = Function.find(DW_AT_frame_base).value_or(FormValue()).Block;
  if (!Base.empty() && Base[0] >= DW_OP_reg0 && Base[0] <= DW_OP_reg31)
    FromRegister = Base[0] - DW_OP_reg0 + DW_OP_breg0;
  for (Bytes Expression : Variable.locations()) {
    Cursor In(Expression, 0, true);
    uint8_t Operation = In.u8();
    int64_t Offset = In.sleb();
    if ((Operation == DW_OP_fbreg || Operation == FromRegister) &&
        !In.failed() && (In.atEnd() || (In.u8() == DW_OP_deref && In.atEnd())))
      return Offset;
  }
  return std::nullopt;
}

static Local describeLocal(Die Variable, Die Function) {
  Local Result;
  if (Function.isFunction())
    Result.Function = StringRef(Function.name());
  Result.FrameOffset = frameOffset(Variable, Function);
  Result.TagOffset = Variable.number(DW_AT_LLVM_tag_offset);
  Die Origin = Variable.target(DW_AT_abstract_origin);
  if (!Origin)
    Origin = Variable;
  Result.Name = StringRef(Origin.string(DW_AT_name));
  Result.Size = Origin.target(DW_AT_type).typeSize();
  Result.Line = Origin.number(DW_AT_decl_line).value_or(0);
  // llvm-symbolizer looks the file up in the variable's unit, even if the
  // origin is in another. It never gets into a shared file.
  const DwarfUnit &Files =
      (Origin.unit().isShared() ? Origin : Variable).unit();
  if (std::optional<uint64_t> Index = Origin.number(DW_AT_decl_file))
    Result.File = Files.filePath(*Index, PathStyle::Absolute).value_or("");
  return Result;
}

std::vector<Local> localsOf(Die Function) {
  std::vector<Local> Locals;
  // For each depth, the function that the DIEs below it belong to.
  std::vector<Die> Owners;
  auto Visit = [&](Die Each, size_t Depth) {
    Owners.resize(Depth);
    Die Owner = Depth ? Owners.back() : Each;
    if (Each.tag() == DW_TAG_variable ||
        Each.tag() == DW_TAG_formal_parameter) {
      Locals.push_back(describeLocal(Each, Owner));
      return false;
    }
    if (Each.tag() == DW_TAG_inlined_subroutine)
      if (Die Origin = Each.target(DW_AT_abstract_origin))
        Owner = Origin;
    Owners.push_back(Owner);
    return true;
  };
  Visit(Function, 0);
  Function.walk(Visit);
  return Locals;
}

} // namespace fastindex
