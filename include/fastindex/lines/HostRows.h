// The rows that LLDB keeps of a line program.

#ifndef FASTINDEX_LINES_HOSTROWS_H
#define FASTINDEX_LINES_HOSTROWS_H

#include "fastindex/dwarf/LineTable.h"
#include "fastindex/lines/HostLine.h"

namespace fastindex::lines {

/// Whether we are sure to run its program as every LLDB does.
bool isOrdinary(const LineHeader &Header);

/// Appends what LLDB makes of a sequence, or of a part that was cut off between
/// two addresses. \p Ends says that the last row is the sequence's.
void appendHostRows(const LineHeader &Header, llvm::ArrayRef<LineRow> Rows,
                    bool Ends, std::vector<HostLine> &To);

} // namespace fastindex::lines

#endif
