#include "fastindex/dwarf/LineTable.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

static constexpr size_t RowsPerCheckpoint = 32;

/// Calls `OnRow(const Checkpoint &, bool EndsSequence)` until it returns false,
/// and `OnAddress(uint64_t Offset, bool Dropped)` for each absolute address.
template <class RowVisitor, class AddressVisitor>
void LineTable::run(Checkpoint From, RowVisitor OnRow,
                    AddressVisitor OnAddress) const {
  const uint8_t OpcodeBase = std::max<uint8_t>(Header->OpcodeBase, 1);
  Cursor In(Header->Data, From.Next, Header->LittleEndian);
  LineRow Row = From.Row;
  Row.Discriminator = 0;
  auto Emit = [&](bool Ends) {
    bool GoOn = OnRow(Checkpoint{Row, In.offset()}, Ends);
    Row.Discriminator = 0;
    return GoOn;
  };
  while (!In.atEnd()) {
    uint8_t Opcode = In.u8();
    // The commonest opcode, and the switch below is hard to predict.
    if (Opcode == DW_LNS_set_column && Opcode < OpcodeBase) {
      Row.Column = In.uleb();
      Opcode = In.u8();
    }
    if (Opcode >= OpcodeBase) {
      Row.Address += Advances[Opcode].Address;
      Row.Line += Advances[Opcode].Line;
      if (!Emit(false))
        return;
      continue;
    }
    switch (Opcode) {
    case DW_LNS_extended_op: {
      Bytes Body = In.bytes(In.uleb());
      Cursor Operands(Body, 0, Header->LittleEndian);
      uint8_t Extended = Operands.u8();
      size_t Size = Body.size() - 1;
      if (Extended == DW_LNE_set_discriminator) {
        Row.Discriminator = Operands.uleb();
      } else if (Extended == DW_LNE_set_address && Size >= 1 && Size <= 8) {
        Row.Address = Operands.sized(Size);
        OnAddress(In.offset() - Size, Row.Address == tombstone(Size));
      } else if (Extended == DW_LNE_end_sequence) {
        if (!Emit(true))
          return;
        Row = LineRow();
      }
      break;
    }
    case DW_LNS_copy:
      if (!Emit(false))
        return;
      break;
    case DW_LNS_advance_pc:
      Row.Address += In.uleb() * Header->InstructionSize;
      break;
    case DW_LNS_advance_line:
      Row.Line += uint32_t(In.sleb());
      break;
    case DW_LNS_set_file:
      Row.File = In.uleb();
      break;
    case DW_LNS_set_column:
      Row.Column = In.uleb();
      break;
    case DW_LNS_const_add_pc:
      Row.Address += Advances.back().Address;
      break;
    case DW_LNS_fixed_advance_pc:
      Row.Address += In.u16();
      break;
    case DW_LNS_negate_stmt:
      break;
    default:
      for (uint8_t Left = Header->OperandCounts[Opcode - 1]; Left; --Left)
        In.uleb();
    }
  }
}

LineTable::LineTable(const LineHeader &Of) : Header(&Of) {
  for (unsigned Step = 0; Step + Of.OpcodeBase < Advances.size(); ++Step)
    Advances[Step + Of.OpcodeBase] = {
        uint16_t(Step / Of.LineRange * Of.InstructionSize),
        int16_t(Of.LineBase + int(Step % Of.LineRange))};
}

void LineTable::forEachRow(const LineHeader &Of, bool HasCodeAtZero,
                           function_ref<void(const LineRow &)> Visit) {
  bool Begins = true, Counts = true;
  auto OnRow = [&](const Checkpoint &Here, bool Ends) {
    if (std::exchange(Begins, Ends))
      Counts = Here.Row.Address || HasCodeAtZero;
    if (Counts)
      Visit(Here.Row);
    return true;
  };
  LineTable(Of).run({LineRow(), Of.ProgramOffset}, OnRow,
                    [](uint64_t, bool) {});
}

LineTable::LineTable(const LineHeader &Of,
                     function_ref<uint64_t(uint64_t)> SectionOf)
    : LineTable(Of) {
  size_t First = 0, Rows = 0;
  uint64_t Section = NoSection;
  bool Dropped = false;
  auto OnRow = [&](const Checkpoint &Here, bool Ends) {
    if (!Ends) {
      if (!Dropped && Rows++ % RowsPerCheckpoint == 0)
        Checkpoints.push_back(Here);
      return true;
    }
    if (Rows && !Dropped && Checkpoints[First].Row.Address < Here.Row.Address)
      Sequences.push_back({Section,
                           {Checkpoints[First].Row.Address, Here.Row.Address},
                           First,
                           Checkpoints.size() - First});
    First = Checkpoints.size();
    Rows = 0;
    return true;
  };
  run({LineRow(), Of.ProgramOffset}, OnRow, [&](uint64_t Offset, bool Gone) {
    Section = SectionOf(Offset);
    Dropped = Gone;
  });
  sort(Sequences, [](const Sequence &A, const Sequence &B) {
    return std::tie(A.Section, A.Range.High, A.FirstCheckpoint) <
           std::tie(B.Section, B.Range.High, B.FirstCheckpoint);
  });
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
  auto OnRow = [&](const Checkpoint &Here, bool Ends) {
    if (Ends || Here.Row.Address > Address)
      return false;
    if (!SkipLineZero || Here.Row.Line || !Best.Line)
      Best = Here.Row;
    return true;
  };
  run(*From, OnRow, [](uint64_t, bool) {});
  return Best;
}

} // namespace fastindex
