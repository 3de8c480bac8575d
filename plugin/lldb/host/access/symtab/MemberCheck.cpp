#include "lldb/host/access/symtab/MemberCheck.h"
#include "lldb/API/SBCompileUnit.h"
#include "lldb/API/SBSection.h"
#include "lldb/API/SBSymbol.h"
#include "lldb/Core/Section.h"
#include "lldb/Symbol/CompileUnit.h"
#include "lldb/host/access/symtab/FrameInfo.h"
#include "lldb/host/access/symtab/RawSymtab.h"

using namespace lldb;
using namespace lldb_private;

namespace fastindex::plugin::access {

template <class T> static bool canRead(const T *Object) {
  return isReadable(Object, sizeof(T));
}

static bool isInPlace(const Section &Own, SBSection &Public,
                      const ObjectFile &Object) {
  return Own.m_obj_file == &Object &&
         Own.m_name.GetCString() == Public.GetName() &&
         Own.m_type == eSectionTypeDWARFDebugInfo &&
         Own.m_file_size == Public.GetFileByteSize() &&
         Own.m_file_offset == Public.GetFileOffset() &&
         Own.m_byte_size == Public.GetByteSize() &&
         Own.m_children.GetSize() == 0 &&
         1U << Own.m_log2align == Public.GetAlignment();
}

Problem checkModuleMembers(SBModule &Public, const ModuleObjects &Live) {
  auto &Owner = *asPointer<Module>(Live.Module);
  auto &Object = *asPointer<ObjectFile>(Live.ObjectFile);
  const char *Name = Public.GetFileSpec().GetFilename();
  if (Owner.m_file.m_filename.GetCString() != Name ||
      Owner.m_objfile_sp.get() != &Object ||
      asWord(Owner.m_symfile_up.get()) != Live.Vendor ||
      !canRead(Owner.m_sections_up.get()) ||
      std::bit_cast<std::array<uint8_t, 1>>(Owner.m_did_load_symfile)[0] != 1)
    return "a module has its members elsewhere";
  if (Object.m_file.m_filename.GetCString() != Name ||
      Object.m_memory_addr != LLDB_INVALID_ADDRESS ||
      !canRead(Object.m_sections_up.get()) ||
#if FASTINDEX_LLDB >= 22
      !canRead(Object.m_data_nsp.get()) ||
#endif
      dataOf(Object).GetByteSize() != Object.m_length)
    return "an object file has its members elsewhere";
  SBSection Info = Public.FindSection(".debug_info");
  SBSection First = Public.GetSectionAtIndex(0);
  const auto &All = Owner.m_sections_up->m_sections;
  if (!Info || !isInPlace(unwrap<Section>(Info), Info, Object) ||
      All.size() != Public.GetNumSections() || !canRead(All.data()) ||
      All.front().get() != &unwrap<Section>(First))
    return "a section has its members elsewhere";
  return nullptr;
}

Problem checkSymtabMembers(SBModule &Public) {
  auto &Owner = unwrap<Module>(Public);
  ObjectFile &Object = *Owner.m_objfile_sp;
  SBSymbol First = Public.GetSymbolAtIndex(0);
  // This has it index the names too.
  SBSymbol Named = Public.FindSymbol("probe_global");
  Symtab *Table = Object.m_symtab_up.get();
  if (!Named || !canRead(Table) || Table->m_objfile != &Object ||
      Table->m_symbols.data() != First.m_opaque_ptr ||
      Table->m_symbols.size() != Public.GetNumSymbols() ||
      Table->m_name_to_symbol_indices.size() != 4 ||
      !Table->m_file_addr_to_index_computed || !Table->m_name_indexes_computed)
    return "a symbol table has its members elsewhere";
  if (nameOf(*Named.m_opaque_ptr).Demangled != Named.GetName() ||
      Named.m_opaque_ptr->GetType() != Named.GetType() ||
      Named.m_opaque_ptr->GetAddressRef().GetOffset() !=
          Named.GetStartAddress().GetOffset())
    return "a symbol has its members elsewhere";
  constexpr uint64_t OneHour = 3'600'000'000;
  FrameInfo *Frames = framesOf(Owner);
  if (Owner.m_symtab_parse_time.value - 1 > OneHour || !canRead(Frames) ||
      &Frames->m_objfile != &Object || !Frames->m_fde_index_initialized ||
      Frames->m_cie_map.size() != 1)
    return "a module has its unwind table elsewhere";
  return nullptr;
}

Problem checkUnitMembers(SBModule &Public) {
  SBCompileUnit First = Public.GetCompileUnitAtIndex(0);
  if (!First)
    return "LLDB makes no compile unit";
  const auto &Unit = unwrap<CompileUnit>(First);
  LanguageType Language = First.GetLanguage();
  return Unit.GetID() == 0 && Unit.m_language == Language &&
                 Unit.m_flags.Test(CompileUnit::flagsParsedLanguage) &&
                 !Unit.m_line_table_up && Unit.m_is_optimized <= eLazyBoolYes &&
                 Unit.m_is_optimized >= eLazyBoolCalculate
             ? nullptr
             : "a compile unit has its members elsewhere";
}

} // namespace fastindex::plugin::access
