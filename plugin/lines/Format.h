// The records of a line index, as they lie in memory and in the cache. Numbers
// are little-endian and unaligned. An index is a list of pieces, any of which
// may be missing:
//
//   u32        the number of pieces
//   Extent[]   where each lies; offset zero if it is missing
//   pieces     for each line table, in the order of `.debug_line`, its names
//              and its lines; then for each unit its functions
//
//   names      u32[], the NameKey of each of the table's files
//   lines      LinesHeader, FileSpans[], Span[], Registers[], Run[]
//   functions  FunctionRange[]

#ifndef FASTINDEX_PLUGIN_LINES_FORMAT_H
#define FASTINDEX_PLUGIN_LINES_FORMAT_H

#include "fastindex/support/Memory.h"
#include "llvm/Support/Endian.h"

namespace fastindex::lines {

using U32 = llvm::support::ulittle32_t;
using U64 = llvm::support::ulittle64_t;

struct Extent {
  U32 Offset, Size;
};

/// The key of a file whose base name depends on its folder.
constexpr uint32_t AnyName = 0;
uint32_t nameKey(llvm::StringRef Path);

struct LinesHeader {
  U32 Files, Spans, Registers, Rows;
};

/// A file that has rows.
struct FileSpans {
  U32 File, Key, FirstSpan, Spans;
};

/// The lines that one run has of one file.
struct Span {
  U32 Run, FirstLine, LastLine;
};

/// The row before a run.
struct Registers {
  U64 Address;
  U32 Line;
  llvm::support::ulittle16_t File, Column;
  uint8_t Flags;
};

/// A sequence, or a part of a long one. They are in the order of LLDB's table.
struct Run {
  static constexpr uint32_t BeginsSequence = UINT32_MAX;

  /// No row lies outside these.
  U64 Low;
  U32 Size;
  /// In the table's program.
  U32 Offset;
  /// In LLDB's table.
  U32 FirstRow;
  /// The number of its Registers.
  U32 Resumes;
};

/// By address, then size, then DIE.
struct FunctionRange {
  U64 Low;
  U32 Size;
  /// From the start of the unit.
  U32 Die;
};

/// Takes up to \p Count records off the front of \p From.
template <class T>
llvm::ArrayRef<T> takeRecords(Bytes &From, size_t Count = SIZE_MAX) {
  llvm::ArrayRef<T> Records(reinterpret_cast<const T *>(From.data()),
                            std::min(Count, From.size() / sizeof(T)));
  From = From.drop_front(Records.size() * sizeof(T));
  return Records;
}

template <class... T>
std::vector<uint8_t> joinRecords(const std::vector<T> &...Lists) {
  std::vector<uint8_t> All;
  All.reserve((... + (Lists.size() * sizeof(T))));
  (..., llvm::append_range(
            All, Bytes(reinterpret_cast<const uint8_t *>(Lists.data()),
                       Lists.size() * sizeof(T))));
  return All;
}

} // namespace fastindex::lines

#endif
