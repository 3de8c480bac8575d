#ifndef FASTINDEX_LINES_HOSTLINE_H
#define FASTINDEX_LINES_HOSTLINE_H

#include <cstdint>

namespace fastindex {

/// LLDB's `LineTable::Entry`.
struct HostLine {
  uint64_t Address;
  uint32_t Line : 27, IsStatement : 1, BasicBlock : 1, PrologueEnd : 1,
      EpilogueBegin : 1, EndsSequence : 1;
  uint16_t Column, File;

  bool operator==(const HostLine &) const = default;
};

} // namespace fastindex

#endif
