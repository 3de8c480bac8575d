#include "fastindex/dwarf/LineTable.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

static constexpr size_t RowsPerCheckpoint = 32;

/// Calls `OnRow(const Checkpoint &, RowKind)` until it returns false, and
/// `OnAddress(uint64_t Offset)` for each absolute address. Where the standard
/// leaves a doubt, or a program departs from it, this does what LLVM does.
/// False if it ran to the end, and met damage.
template <class RowVisitor, class AddressVisitor>
bool LineTable::run(Checkpoint From, RowVisitor OnRow,
                    AddressVisitor OnAddress) const {
  const uint8_t OpcodeBase = std::max<uint8_t>(Header->OpcodeBase, 1);
  const uint8_t PerInstruction = Header->OperationsPerInstruction;
  const uint64_t InstructionSize = Header->InstructionSize;
  Cursor In(Header->Data, From.Next, Header->LittleEndian);
  LineRow Row = From.Row;
  Row.Discriminator = 0;
  Row.Flags &= LineRow::OtherStatement;
  uint8_t Operation = From.Operation;
  bool IsDropped = false;
  auto Emit = [&](RowKind Kind) __attribute__((always_inline)) {
    if (LLVM_UNLIKELY(IsDropped))
      return Kind == RowKind::Plain ||
             OnRow(Checkpoint{Row, In.offset()}, RowKind::Abandoned);
    bool GoOn = OnRow(Checkpoint{Row, In.offset(), Operation}, Kind);
    Row.Discriminator = 0;
    Row.Flags &= LineRow::OtherStatement;
    return GoOn;
  };
  auto AdvanceBy = [&](uint64_t Operations) {
    if (LLVM_UNLIKELY(PerInstruction > 1)) {
      Operations += Operation;
      Operation = Operations % PerInstruction;
      Operations /= PerInstruction;
    }
    Row.Address += Operations * InstructionSize;
  };
  // LLVM rejects a number that does not fit in 64 bits.
  constexpr uint64_t MostSureBytes = 9;
  bool MayOverflow = false;
  auto Operand = [&]() __attribute__((always_inline)) {
    uint64_t Start = In.offset(), Value = In.uleb();
    if (LLVM_UNLIKELY(In.offset() - Start > MostSureBytes))
      MayOverflow = true;
    return Value;
  };
  while (!In.atEnd()) {
    uint8_t Opcode = In.u8();
    // The commonest opcode, and the switch below is hard to predict.
    if (Opcode == DW_LNS_set_column && Opcode < OpcodeBase) {
      Row.Column = Operand();
      Opcode = In.u8();
    }
    if (Opcode >= OpcodeBase) {
      AdvanceBy(Advances[Opcode].Operations);
      Row.Line += Advances[Opcode].Line;
      if (!Emit(RowKind::Plain))
        return true;
      continue;
    }
    // The header's operand counts hold only for opcodes that are not known.
    switch (Opcode) {
    case DW_LNS_extended_op: {
      uint64_t Length = Operand(), Size = Length - 1;
      // The operands may run past the length, which still says where to go on.
      Cursor Operands = In;
      In.skip(Length);
      uint8_t Extended = Length ? Operands.u8() : 0;
      if (Extended == DW_LNE_set_discriminator) {
        Row.Discriminator = Operands.uleb();
      } else if (Extended == DW_LNE_set_address && Size <= 8 &&
                 isPowerOf2_64(Size)) {
        OnAddress(Operands.offset());
        Row.Address = Operands.sized(Size);
        Operation = 0;
        IsDropped = Row.Address == tombstone(Size);
      } else if (Extended == DW_LNE_end_sequence) {
        if (!Emit(RowKind::EndsSequence))
          return true;
        Row = LineRow();
        Operation = 0;
      }
      break;
    }
    case DW_LNS_copy:
      if (!Emit(RowKind::Plain))
        return true;
      break;
    case DW_LNS_advance_pc:
      AdvanceBy(Operand());
      break;
    case DW_LNS_advance_line: {
      uint64_t Start = In.offset();
      Row.Line += uint32_t(In.sleb());
      MayOverflow |= In.offset() - Start > MostSureBytes;
      break;
    }
    case DW_LNS_set_file:
      Row.File = Operand();
      break;
    case DW_LNS_set_column:
      Row.Column = Operand();
      break;
    case DW_LNS_const_add_pc:
      AdvanceBy(Advances.back().Operations);
      break;
    case DW_LNS_fixed_advance_pc:
      Row.Address += In.u16();
      Operation = 0;
      break;
    case DW_LNS_set_isa:
      Operand();
      break;
    case DW_LNS_negate_stmt:
      Row.Flags ^= LineRow::OtherStatement;
      break;
    case DW_LNS_set_basic_block:
      Row.Flags |= LineRow::BasicBlock;
      break;
    case DW_LNS_set_prologue_end:
      Row.Flags |= LineRow::PrologueEnd;
      break;
    case DW_LNS_set_epilogue_begin:
      Row.Flags |= LineRow::EpilogueBegin;
      break;
    default:
      for (uint8_t Left = Header->OperandCounts[Opcode - 1]; Left; --Left)
        Operand();
    }
  }
  return !In.failed() && !MayOverflow;
}

LineTable::LineTable(const LineHeader &Of) : Header(&Of) {
  if (Of.LineRange == 0)
    return;
  Advance Next = {0, Of.LineBase};
  for (Advance &Each : drop_begin(Advances, Of.OpcodeBase)) {
    Each = Next;
    if (++Next.Line == Of.LineBase + Of.LineRange)
      Next = {uint16_t(Next.Operations + 1), Of.LineBase};
  }
  // LLVM goes by the number, even where that is a special opcode.
  Advances[DW_LNS_const_add_pc] = Advances.back();
}

std::optional<std::vector<AddressRange>>
LineTable::survey(const LineHeader &Of, bool HasCodeAtZero,
                  MutableArrayRef<uint32_t> LastLines, ArrayRef<bool> Wanted,
                  function_ref<void(const LineRow &, bool)> Visit) {
  bool Begins = true, Counts = true;
  std::optional<LineRow> Pending;
  std::vector<AddressRange> Ranges;
  auto OnRow = [&](const Checkpoint &Here, RowKind Kind) {
    const LineRow &Row = Here.Row;
    if (std::exchange(Begins, Kind != RowKind::Plain)) {
      Counts = Row.Address || HasCodeAtZero;
      if (Counts)
        Ranges.push_back({Row.Address, Row.Address});
    }
    if (Kind == RowKind::EndsSequence && Counts)
      Ranges.back().High = Row.Address;
    if (LLVM_UNLIKELY(Pending.has_value())) {
      Visit(*Pending, Row.Address > Pending->Address);
      Pending.reset();
    }
    if (!Counts || Kind == RowKind::Abandoned || Row.File >= LastLines.size())
      return true;
    LastLines[Row.File] = std::max(LastLines[Row.File], Row.Line);
    if (LLVM_UNLIKELY(Wanted[Row.File]))
      Kind == RowKind::Plain ? void(Pending = Row) : Visit(Row, false);
    return true;
  };
  if (!LineTable(Of).run({LineRow(), Of.ProgramOffset}, OnRow, [](uint64_t) {}))
    return std::nullopt;
  if (Pending)
    Visit(*Pending, false);
  return Ranges;
}

bool LineTable::forEachSequence(const LineHeader &Of, uint64_t Lowest,
                                SequenceVisitor Visit) {
  SmallVector<LineRow, 0> Rows;
  SmallVector<uint64_t, 0> Offsets;
  uint64_t Next = Of.ProgramOffset;
  bool Begins = true, Counts = true;
  auto OnRow = [&](const Checkpoint &Here, RowKind Kind) {
    uint64_t Offset = std::exchange(Next, Here.Next);
    if (std::exchange(Begins, Kind != RowKind::Plain)) {
      Rows.clear();
      Offsets.clear();
      Counts = Here.Row.Address >= Lowest;
    }
    if (!Counts)
      return true;
    Rows.push_back(Here.Row);
    Offsets.push_back(Offset);
    if (Kind == RowKind::EndsSequence &&
        Rows.front().Address < Here.Row.Address)
      Visit(Rows, Offsets);
    return true;
  };
  return LineTable(Of).run({LineRow(), Of.ProgramOffset}, OnRow,
                           [](uint64_t) {});
}

bool LineTable::appendRows(const LineHeader &Of, const LineRow &Previous,
                           uint64_t From, uint64_t To,
                           std::vector<LineRow> &Rows) {
  bool Ended = false;
  auto OnRow = [&](const Checkpoint &Here, RowKind Kind) {
    Rows.push_back(Here.Row);
    Ended = Kind != RowKind::Plain;
    return !Ended && Here.Next < To;
  };
  LineTable(Of).run({Previous, From}, OnRow, [](uint64_t) {});
  return Ended;
}

std::vector<AddressRange> LineTable::sequenceRanges(const LineHeader &Of) {
  std::vector<AddressRange> Ranges;
  bool Begins = true;
  uint64_t Low = 0;
  auto OnRow = [&](const Checkpoint &Here, RowKind Kind) {
    if (std::exchange(Begins, Kind != RowKind::Plain))
      Low = Here.Row.Address;
    if (Kind == RowKind::EndsSequence && Low < Here.Row.Address)
      Ranges.push_back({Low, Here.Row.Address});
    return true;
  };
  LineTable(Of).run({LineRow(), Of.ProgramOffset}, OnRow, [](uint64_t) {});
  return Ranges;
}

LineTable::LineTable(const LineHeader &Of,
                     function_ref<uint64_t(uint64_t)> SectionOf)
    : LineTable(Of) {
  size_t First = 0, Rows = 0;
  uint64_t Section = NoSection;
  // Inlined, and with no reference to the row, so that it stays in registers.
  auto OnRow = [&](const Checkpoint &Here,
                   RowKind Kind) __attribute__((always_inline)) {
    if (Kind == RowKind::Plain) {
      if (Rows++ % RowsPerCheckpoint == 0)
        Checkpoints.emplace_back() = Here;
      return true;
    }
    if (Rows && Kind == RowKind::EndsSequence &&
        Checkpoints[First].Row.Address < Here.Row.Address)
      Sequences.push_back({Section,
                           {Checkpoints[First].Row.Address, Here.Row.Address},
                           First,
                           Checkpoints.size() - First});
    First = Checkpoints.size();
    Rows = 0;
    return true;
  };
  run({LineRow(), Of.ProgramOffset}, OnRow,
      [&](uint64_t Offset) { Section = SectionOf(Offset); });
  sort(Sequences, [](const Sequence &A, const Sequence &B) {
    return std::tie(A.Section, A.Range.High, A.FirstCheckpoint) <
           std::tie(B.Section, B.Range.High, B.FirstCheckpoint);
  });
}

void LineTable::addUnorderedSpans(const Sequence &Of, uint64_t From,
                                  std::vector<Span> &To) const {
  AddressRange Own = {std::max(From, Of.Range.Low), Of.Range.High};
  std::vector<uint64_t> Edges = {Own.Low, Own.High};
  auto OnRow = [&](const Checkpoint &Here, RowKind Kind) {
    if (Own.contains(Here.Row.Address))
      Edges.push_back(Here.Row.Address);
    return Kind == RowKind::Plain;
  };
  run(Checkpoints[Of.FirstCheckpoint], OnRow, [](uint64_t) {});
  sort(Edges);
  for (auto [Low, High] : zip(Edges, drop_begin(Edges)))
    if (Low < High)
      To.push_back({{Low, High},
                    *find(Low, NoSection, /*SkipLineZero=*/false),
                    *find(Low, NoSection, /*SkipLineZero=*/true)});
}

std::vector<LineTable::Span> LineTable::spans() const {
  std::vector<Span> All;
  uint64_t Taken = 0;
  for (const Sequence &Each : Sequences) {
    // Of sequences that overlap, the one that ends first wins.
    uint64_t From = std::exchange(Taken, Each.Range.High);
    if (From == Taken)
      continue;
    const Checkpoint &First = Checkpoints[Each.FirstCheckpoint];
    LineRow Last = First.Row, WithLine = Last;
    size_t Before = All.size();
    bool IsOrdered = true;
    auto OnRow = [&](const Checkpoint &Here, RowKind Kind) {
      IsOrdered &= Here.Row.Address >= Last.Address;
      if (uint64_t Low = std::max(Last.Address, From); Low < Here.Row.Address)
        All.push_back({{Low, Here.Row.Address}, Last, WithLine});
      Last = Here.Row;
      if (Last.Line || !WithLine.Line)
        WithLine = Last;
      return Kind == RowKind::Plain;
    };
    run(First, OnRow, [](uint64_t) {});
    if (!IsOrdered) {
      All.resize(Before);
      addUnorderedSpans(Each, From, All);
    }
  }
  return All;
}

const LineTable::Sequence *LineTable::findSequence(uint64_t Address,
                                                   uint64_t Section) const {
  auto Found = partition_point(Sequences, [&](const Sequence &Each) {
    return std::tie(Each.Section, Each.Range.High) <=
           std::tie(Section, Address);
  });
  return Found != Sequences.end() && Found->Section == Section &&
                 Found->Range.contains(Address)
             ? &*Found
             : nullptr;
}

std::optional<LineRow> LineTable::find(uint64_t Address, uint64_t Section,
                                       bool SkipLineZero) const {
  const Sequence *In = findSequence(Address, Section);
  if (!In)
    In = findSequence(Address, NoSection);
  if (!In)
    return std::nullopt;
  auto Own =
      ArrayRef(Checkpoints).slice(In->FirstCheckpoint, In->NumCheckpoints);
  const Checkpoint *From =
      partition_point(Own.drop_front(), [&](const Checkpoint &Each) {
        return Each.Row.Address <= Address;
      });
  do
    --From;
  while (SkipLineZero && From->Row.Line == 0 && From != Own.begin());

  LineRow Best = From->Row;
  auto OnRow = [&](const Checkpoint &Here, RowKind Kind) {
    if (Kind != RowKind::Plain || Here.Row.Address > Address)
      return false;
    if (!SkipLineZero || Here.Row.Line || !Best.Line)
      Best = Here.Row;
    return true;
  };
  run(*From, OnRow, [](uint64_t) {});
  return Best;
}

} // namespace fastindex
