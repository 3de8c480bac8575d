#include "symbolize/Variables.h"
#include "fastindex/support/WorkerPool.h"
#include "support/RadixSort.h"
#include "symbolize/CallChain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

/// Reads an address, and at most one addition.
static std::optional<uint64_t> readAddress(Cursor &In,
                                           const AddressPool &Pool) {
  uint8_t Operation = In.u8();
  std::optional<uint64_t> Address;
  if (Operation == DW_OP_addr)
    Address = In.sized(Pool.AddressSize);
  else if (Operation == DW_OP_addrx || Operation == DW_OP_GNU_addr_index)
    Address = Pool.at(In.uleb());
  if (Address == tombstone(Pool.AddressSize))
    return std::nullopt;
  if (Cursor Next = In; Address && Next.u8() == DW_OP_plus_uconst) {
    *Address += Next.uleb();
    In = Next;
  }
  return Address;
}

/// Adds the memory that \p Variable has for good, which may be in pieces. A
/// location list does not count: it says where a local's value is for a while,
/// and that may be in a global.
static void addStorage(Die Variable, std::vector<Span> &To) {
  const AddressPool &Pool = Variable.unit().addresses();
  Cursor In(Variable.find(DW_AT_location).value_or(FormValue()).Block, 0,
            Pool.LittleEndian);
  while (!In.atEnd()) {
    // A piece without a location was optimized away.
    std::optional<uint64_t> Start;
    if (Cursor(In).u8() != DW_OP_piece && !(Start = readAddress(In, Pool)))
      return;
    bool IsWhole = In.atEnd();
    if (!IsWhole && In.u8() != DW_OP_piece)
      return;
    uint64_t Size = IsWhole ? Variable.typeSize().value_or(1) : In.uleb();
    if (Start && !In.failed())
      To.push_back({{*Start, *Start + Size}, Variable.offset()});
  }
}

VariableIndex::VariableIndex(const Module &Of)
    : Program(&Of.debugInfo()),
      SharesAddresses(Of.binary().object().isRelocatableObject() &&
                      !Of.binary().object().isMachO()),
      ByUnit(Program->numUnits()) {
  ++Program->counters().VariableIndexes;
  std::vector<std::vector<Variable>> Found(ByUnit.size());
  parallelFor(ByUnit.size(), [&](size_t Index) {
    const DwarfUnit *Unit = Program->unit(Index);
    if (!Unit || Unit->reader().unit().isTypeUnit())
      return;
    Unit = &Unit->split();
    std::vector<Span> Spans;
    // Also below types, where GCC puts the methods of local classes.
    Unit->root().walk([&](Die Each, size_t) {
      if (Each.tag() == DW_TAG_variable)
        addStorage(Each, Spans);
      return true;
    });
    for (const Span &Each : Spans)
      Found[Index].push_back({Each.Range.Low, Die(*Unit, Each.Owner)});
    erase_if(Spans, [&](const Span &Each) {
      return Program->isDropped(Each.Range.Low);
    });
    ByUnit[Index] = AddressMap::latestStarts(std::move(Spans));
  });
  std::vector<Span> All;
  for (auto [Index, Map] : enumerate(ByUnit)) {
    append_range(ByAddress, Found[Index]);
    for (const Span &Each : Map.spans())
      All.push_back({Each.Range, Index});
  }
  Units = AddressMap::lowestOwners(std::move(All));
  radixSort(ByAddress, [](const Variable &Each) { return Each.Address; });
}

Die VariableIndex::covering(uint64_t Address) const {
  std::optional<uint64_t> Index = Units.find(Address);
  std::optional<uint64_t> Offset =
      Index ? ByUnit[*Index].find(Address) : std::nullopt;
  return Offset ? Die(Program->unit(*Index)->split(), *Offset) : Die();
}

/// A static variable has no linkage name, and a symbol such as `calls.0`,
/// `count.calls` or `_ZZ5countvE5calls`. A literal has no name at all.
static bool hasSymbol(Die Variable, StringRef Symbol) {
  StringRef Name = Variable.name();
  if (const char *Linkage = Variable.linkageName())
    return Symbol.split('.').first == StringRef(Linkage).split('.').first;
  if (Name.empty())
    return Symbol.starts_with(".L");
  return Symbol.starts_with("_Z")
             ? Symbol.contains(utostr(Name.size()) + Name.str())
             : is_contained(split(Symbol, '.'), Name);
}

Die VariableIndex::find(uint64_t Address,
                        const std::optional<SymbolTable::Symbol> &Named) const {
  Die Covering = covering(Address);
  if (!Named || (Covering && hasSymbol(Covering, Named->Name)))
    return Covering;
  if (Named->Size || Named->Address == Address)
    for (const Variable &Each : std::ranges::equal_range(
             ByAddress, Named->Address, {}, &Variable::Address))
      if (hasSymbol(Each.Entry, Named->Name))
        return Each.Entry;
  return SharesAddresses ? Die() : Covering;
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

static Local describeLocal(Die Variable, Die Function, Die Outermost) {
  return {.Function = StringRef(Function.name()).str(),
          .Name = StringRef(Variable.name()).str(),
          .File = declaredFile(Variable, PathStyle::Absolute),
          .Line = declaredLine(Variable),
          .FrameOffset = frameOffset(Variable, Outermost),
          .Size = Variable.typeSize(),
          .TagOffset = Variable.number(DW_AT_LLVM_tag_offset)};
}

std::vector<Local> localsOf(Die Function, Die Outermost) {
  std::vector<Local> Locals;
  // For each depth, the function that the DIEs below it belong to.
  std::vector<Die> Owners = {Function};
  Function.walk([&](Die Each, size_t Depth) {
    Owners.resize(Depth);
    if (Each.tag() == DW_TAG_variable ||
        Each.tag() == DW_TAG_formal_parameter) {
      if (!Each.find(DW_AT_declaration))
        Locals.push_back(describeLocal(Each, Owners.back(), Outermost));
      return false;
    }
    Owners.push_back(Each.isFunction() ? Each : Owners.back());
    // A nested function or a method of a local class has a frame of its own.
    return Each.tag() != DW_TAG_subprogram && !isType(Each.tag());
  });
  return Locals;
}

} // namespace fastindex
