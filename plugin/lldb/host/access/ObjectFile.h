#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_OBJECTFILE_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_OBJECTFILE_H

#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

struct ObjectFacts {
  /// In its file.
  uint64_t Offset;
  bool IsLittleEndian, IsInMemory;
  uint8_t AddressSize;
};
ObjectFacts factsOf(ObjectFile &Object);
bool isRelocatable(ObjectFile &Object);
Path pathOf(ObjectFile &Object);
KeptBytes contentOf(ObjectFile &Object);

/// Each may be null.
Kept *moduleOf(ObjectFile &Object);
/// \p JoinsModule lets LLDB add them to the module's list, if it makes them
/// now.
const SectionList *sectionsOf(ObjectFile &Object, bool JoinsModule);
Symtab *symtabOf(ObjectFile &Object);
/// The section of its entry point, and the offset there.
Section *entryPointOf(ObjectFile &Object, uint64_t &Offset);

} // namespace fastindex::plugin::access

#endif
