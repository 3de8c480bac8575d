#include "lldb/host/access/ObjectFile.h"
#include "lldb/host/access/Inside.h"
#include "lldb/host/access/Module.h"
#include "lldb/host/access/Section.h"

namespace fastindex::plugin::access {

ObjectFacts factsOf(ObjectFile &Object) {
  return {Object.GetFileOffset(),
          Object.GetByteOrder() == lldb::eByteOrderLittle, Object.IsInMemory(),
          uint8_t(Object.GetAddressByteSize())};
}

bool isRelocatable(ObjectFile &Object) {
  return Object.CalculateType() == ObjectFile::eTypeObjectFile;
}

Path pathOf(ObjectFile &Object) { return pathOf(Object.GetFileSpec()); }

KeptBytes contentOf(ObjectFile &Object) { return keepBytes(dataOf(Object)); }

Kept *moduleOf(ObjectFile &Object) {
  lldb::ModuleSP Owner = Object.GetModule();
  return Owner ? new Kept{std::move(Owner)} : nullptr;
}

const SectionList *sectionsOf(ObjectFile &Object, bool JoinsModule) {
  return Object.GetSectionList(JoinsModule);
}

Symtab *symtabOf(ObjectFile &Object) { return Object.m_symtab_up.get(); }

Section *entryPointOf(ObjectFile &Object, uint64_t &Offset) {
  lldb_private::Address Start = Object.GetEntryPointAddress();
  Offset = Start.GetOffset();
  return Start.GetSection().get();
}

} // namespace fastindex::plugin::access
