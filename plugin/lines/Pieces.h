// Makes the pieces that Format.h describes.

#ifndef FASTINDEX_PLUGIN_LINES_PIECES_H
#define FASTINDEX_PLUGIN_LINES_PIECES_H

#include "fastindex/dwarf/LineTable.h"
#include "lines/UnitDies.h"

namespace fastindex::lines {

using Piece = std::vector<uint8_t>;

Piece makeNames(const LineHeader &Header);
/// In LinesPiece.cpp. Runs the whole program. LLDB drops what lies below \p
/// FirstCodeAddress.
llvm::Expected<Piece> makeLines(const LineHeader &Header,
                                uint64_t FirstCodeAddress);
/// Walks the whole unit.
llvm::Expected<Piece> makeFunctions(const UnitDies &Dies,
                                    uint64_t FirstCodeAddress);

} // namespace fastindex::lines

#endif
