// A code map has all that a CODE request can get from DWARF, in every style, so
// that a lookup reads a few hundred bytes. Numbers are little-endian; `leb` is
// an unsigned LEB128.
//
//   Header
//   Chunk[]    by address
//   Symbol[]   by address
//   units      the records of each unit
//   strings    u8 Edition; then each once: leb size, text, NUL
//
// A record names another by its offset in the unit, and a string by its offset
// in the strings, as a u32. Zero is none.
//
//   file       a string for each PathStyle; one for its embedded source
//   function   name; linkage name; leb file and leb line of its declaration
//   call       leb function; leb caller; leb has a start; if so, leb start;
//              the place that it is called from
//   place      leb file, line, column and discriminator
//   chunk      up to StepsPerChunk steps, each for the addresses that follow:
//              leb how many, and zero at the end; u8 Change; what has changed

#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_CODEMAPFORMAT_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_CODEMAPFORMAT_H

#include "llvm/Support/Endian.h"

namespace fastindex::codemap {

using llvm::support::ulittle32_t;
using llvm::support::ulittle64_t;

struct Header {
  ulittle32_t NumChunks, NumSymbols, StringsAt;
  /// Zero if the symbols depend on options, and must come from the program.
  ulittle32_t HasSymbols;
};

enum Edition : uint8_t {
  /// It has the code that the linker dropped, and lacks the file of a
  /// declaration where that is a `DW_FORM_implicit_const`.
  First,
  Mended,
};

struct Chunk {
  ulittle64_t Address;
  /// Of the unit in the map, and of the chunk in the unit.
  ulittle32_t Unit, Offset;
};

struct Symbol {
  ulittle64_t Address, Size;
  ulittle32_t Name, File;
};

struct Place {
  uint32_t File = 0, Line = 0, Column = 0, Discriminator = 0;
};

/// What holds for some addresses.
struct Step {
  /// The innermost one.
  uint32_t Call = 0;
  Place Row;
  /// If the row has line zero, the last place before it that has a line.
  Place Earlier;
};

enum Change : uint8_t {
  NewCall = 1,
  NewFile = 2,
  /// As a signed difference.
  NewLine = 4,
  NewColumn = 8,
  NewDiscriminator = 16,
  /// It holds for this step only.
  HasEarlier = 32,
};

constexpr unsigned StepsPerChunk = 32;
constexpr unsigned MaxRecordSize = 64, MaxChunkSize = StepsPerChunk * 64;

} // namespace fastindex::codemap

#endif
