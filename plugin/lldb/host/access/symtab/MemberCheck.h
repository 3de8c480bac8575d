// A fork may have LLDB's virtual methods and still keep its members elsewhere.
// These compare the members that we use with what the SB API says of a probe
// module. They call no private method, and follow no unproved pointer.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SYMTAB_MEMBERCHECK_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SYMTAB_MEMBERCHECK_H

#include "lldb/host/abi/LiveObjects.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

/// Of the module, its object file and a section.
Problem checkModuleMembers(lldb::SBModule &Public, const ModuleObjects &Live);
/// Of its symbol table and its `.eh_frame`. Follows checkModuleMembers.
Problem checkSymtabMembers(lldb::SBModule &Public);
/// Of its first compile unit.
Problem checkUnitMembers(lldb::SBModule &Public);

} // namespace fastindex::plugin::access

#endif
