// The types of LLDB's C++ library that the rest of the host has to use.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_STANDARDLIBRARY_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_STANDARDLIBRARY_H

#include "fastindex/lines/SortItem.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

/// Holds a `std::shared_mutex` of LLDB's, alone, while it lives.
class ExclusiveLock {
public:
  explicit ExclusiveLock(Word Mutex);
  ~ExclusiveLock();
  ExclusiveLock(const ExclusiveLock &) = delete;

private:
  Word Mutex;
};

/// Leaves equal keys in the order that LLDB's `std::sort` would.
void sortByKey(llvm::MutableArrayRef<lines::SortItem> Items);

} // namespace fastindex::plugin::access

#endif
