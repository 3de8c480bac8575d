#ifndef FASTINDEX_LINES_SORTITEM_H
#define FASTINDEX_LINES_SORTITEM_H

#include <cstddef>
#include <cstdint>

namespace fastindex::lines {

/// Stands for one of LLDB's objects while its C++ library sorts them.
struct SortItem {
  uint64_t Key;
  size_t Index;
};

} // namespace fastindex::lines

#endif
