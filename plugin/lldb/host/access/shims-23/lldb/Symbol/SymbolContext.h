// The SDK's header needs the `DenseSet` of LLVM 23. We never look into that
// one, so only its size matters.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SHIMS_23_SYMBOLCONTEXT_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SHIMS_23_SYMBOLCONTEXT_H

#include "lldb/lldb-forward.h"
#include "llvm/ADT/DenseSet.h"

template <> class llvm::DenseSet<lldb_private::SymbolContext> {
public:
  using key_type = lldb_private::SymbolContext;

  void *Members[3];
};

#include_next "lldb/Symbol/SymbolContext.h"

#endif
