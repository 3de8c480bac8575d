#include "fastindex/lines/HostRows.h"

using namespace llvm;

namespace fastindex::lines {

bool isOrdinary(const LineHeader &Header) {
  return Header.HasAllFiles && Header.LineRange && Header.InstructionSize &&
         Header.OperationsPerInstruction == 1 &&
         Header.OpcodeBase == dw::DW_LNS_set_isa + 1;
}

void appendHostRows(const LineHeader &Header, ArrayRef<LineRow> Rows, bool Ends,
                    std::vector<HostLine> &To) {
  for (const LineRow &Row : Rows) {
    // The last row at an address wins. That is how gcc ends an empty prologue.
    bool IsLast = &Row == &Rows.back();
    if (!IsLast && (&Row)[1].Address == Row.Address)
      continue;
    bool Replaces = &Row != &Rows.front() && (&Row)[-1].Address == Row.Address;
    auto Has = [&](LineRow::Flag Which) { return (Row.Flags & Which) != 0; };
    To.push_back(
        {Row.Address, Row.Line,
         Header.DefaultIsStatement != Has(LineRow::OtherStatement),
         Has(LineRow::BasicBlock),
         Replaces ? (&Row)[-1].File == Row.File : Has(LineRow::PrologueEnd),
         Has(LineRow::EpilogueBegin), IsLast && Ends, Row.Column, Row.File});
  }
}

} // namespace fastindex::lines
