// What the files of this folder share, and nothing outside may include.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_INSIDE_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_INSIDE_H

#include "lldb/API/SBModule.h"
#include "lldb/API/SBSymbolContext.h"
#include "lldb/Core/Module.h"
#include "lldb/Symbol/ObjectFile.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

struct Kept {
  std::shared_ptr<const void> Pointer;
};

inline DataExtractor &dataOf(ObjectFile &Object) {
#if FASTINDEX_LLDB >= 22
  return *Object.m_data_nsp;
#else
  return Object.m_data;
#endif
}

/// An empty `SymbolContext`, whose constructor liblldb hides.
struct NewContext {
  NewContext() { Public.SetModule(lldb::SBModule()); }
  SymbolContext &get() { return unwrap<SymbolContext>(Public); }

  lldb::SBSymbolContext Public;
};

/// Counts \p More weak pointers to \p Object, which the caller copies as bytes.
void addWeakOwners(const lldb::SectionSP &Object, int More);

} // namespace fastindex::plugin::access

#endif
