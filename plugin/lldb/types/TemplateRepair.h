#ifndef FASTINDEX_PLUGIN_LLDB_TYPES_TEMPLATEREPAIR_H
#define FASTINDEX_PLUGIN_LLDB_TYPES_TEMPLATEREPAIR_H

#include "lldb/contract/TypeParser.h"

namespace fastindex::plugin {

/// Has \p Parser make its type, even of a template's specialization that LLDB
/// would take for another one and drop. Returns whether that needed our help.
/// The DIEs are left as they were.
bool parseRepairingTemplates(TypeParser &Parser);

} // namespace fastindex::plugin

#endif
