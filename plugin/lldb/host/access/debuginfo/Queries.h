// The arguments with which LLDB asks its index.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_QUERIES_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_QUERIES_H

#include "lldb/contract/Rows.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

/// The pointer that `ConstString` has for \p Text.
const char *intern(llvm::StringRef Text);

/// Each name is pooled, and may be null.
struct FunctionQuery {
  const char *FullName, *BaseName;
  TableSet Tables;
};
FunctionQuery readLookupInfo(const void *LookupInfo);

struct TypeQuery {
  const char *Wanted, *Parent;
  bool WantsAll;
};
TypeQuery readTypeQuery(void *Query);

llvm::StringRef patternOf(const void *RegularExpression);

} // namespace fastindex::plugin::access

#endif
