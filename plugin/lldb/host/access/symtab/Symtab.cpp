#include "lldb/host/access/symtab/Symtab.h"
#include "lldb/API/SBSymbol.h"
#include "lldb/Core/Section.h"
#include "lldb/host/access/symtab/RawSymtab.h"

using namespace lldb;
using namespace lldb_private;

// Declared by the SDK, but not exported by liblldb.
AddressRange::AddressRange() = default;
AddressRange::~AddressRange() = default;

namespace fastindex::plugin::access {

/// In the order of symbols::Kind.
static constexpr SymbolType Types[] = {
    eSymbolTypeInvalid,    eSymbolTypeAbsolute,  eSymbolTypeUndefined,
    eSymbolTypeCode,       eSymbolTypeResolver,  eSymbolTypeData,
    eSymbolTypeSourceFile, eSymbolTypeTrampoline};

HostMutex &mutexOf(Symtab &Table) { return HostMutex::of(Table.GetMutex()); }

ObjectFile &objectFileOf(Symtab &Table) { return *Table.GetObjectFile(); }

size_t countSymbols(Symtab &Table) { return symbolsOf(Table).size(); }

SymbolName nameOf(Symtab &Table, size_t Number) {
  const Symbol &Each = symbolsOf(Table)[Number].get();
  SymbolType Type = Each.GetType();
  return {nameOf(Each), Type == eSymbolTypeCode || Type == eSymbolTypeResolver,
          Each.IsSynthetic() || Type == eSymbolTypeTrampoline};
}

void setDemangled(Symtab &Table, size_t Number, const char *Pooled) {
  symbolsOf(Table)[Number].get().m_mangled.m_demangled.m_string = Pooled;
}

const char *haveLldbName(Symbol &Of) {
  SBSymbol Public;
  Public.m_opaque_ptr = &Of;
  return Public.GetName();
}

void haveLldbName(Symtab &Table, size_t Number) {
  haveLldbName(symbolsOf(Table)[Number].get());
}

const char *haveLldbDemangle(const char *Mangled, Word Vptr) {
  RawSymbol Scratch;
  Symbol &Own = Scratch.makeBlank(Vptr);
  Own.m_mangled.m_mangled.m_string = Mangled;
  haveLldbName(Own);
  const char *Demangled = nameOf(Own).Demangled;
  Scratch.destroy();
  return Demangled ? Demangled : "";
}

Section *readSymbol(Symtab &Table, size_t Number, symbols::Symbol &Into) {
  const Symbol &Each = symbolsOf(Table)[Number].get();
  bool IsTrampoline = Each.GetType() == eSymbolTypeTrampoline;
  Into = {.Value = Each.GetAddressRef().GetOffset(),
          .Size = IsTrampoline ? Each.m_addr_range.GetByteSize() : 0,
          .Id = Each.GetID(),
          .Is = IsTrampoline ? symbols::Kind::Trampoline : symbols::Kind::Code,
          .IsExternal = Each.IsExternal(),
          .IsSynthetic = Each.IsSynthetic(),
          .HasSize = IsTrampoline};
  return Each.GetAddressRef().GetSection().get();
}

void markLoadedFromCache(Symtab &Table) { Table.SetWasLoadedFromCache(); }

bool isMarkedSaved(Symtab &Table) { return Table.GetWasSavedToCache(); }

void markSaved(Symtab &Table, bool IsSaved) {
  Table.m_saved_to_cache = IsSaved;
}

void clear(Symtab &Table) {
  for (RawSymbol &Each : std::exchange(symbolsOf(Table), {}))
    Each.destroy();
  Table.m_file_addr_to_index.Clear();
  for (auto &[Type, Rows] : Table.m_name_to_symbol_indices)
    Rows.Clear();
  Table.m_file_addr_to_index_computed = Table.m_name_indexes_computed = false;
}

void resize(Symtab &Table, size_t Count) {
  reserveLarge(symbolsOf(Table), Count);
  symbolsOf(Table).resize(Count);
}

void construct(Symtab &Table, const NewSymbols &From, size_t Begin,
               size_t End) {
  // Threads that counted each reference would fight over one cache line.
  llvm::SmallDenseMap<uint32_t, std::pair<SectionSP, int>> References;
  for (size_t I = Begin; I < End; ++I) {
    const symbols::Symbol &Each = From.Symbols[I];
    Symbol &New = symbolsOf(Table)[I].makeBlank(From.Vptr);
    New.m_uid = Each.Id;
    New.m_is_synthetic = Each.IsSynthetic;
    New.m_is_external = Each.IsExternal;
    New.m_is_weak = Each.IsWeak;
    // Not m_size_is_synthesized: LLDB loses it when it shrinks its table.
    New.m_size_is_valid = Each.HasSize;
    New.m_type = Types[size_t(Each.Is)];
    New.m_flags = Each.Flags;
    PooledName Called = {};
    if (I < From.Pooled.size()) {
      Called = From.Pooled[I];
      New.m_contains_linker_annotations = From.Names[I].IsVersioned;
    } else if (I - From.Pooled.size() < From.Trampolines.size()) {
      Called = From.Trampolines[I - From.Pooled.size()];
    }
    New.m_mangled.m_mangled.m_string = Called.Mangled;
    New.m_mangled.m_demangled.m_string = Called.Demangled;
    New.m_addr_range.m_byte_size = Each.Size;
    Address &Where = New.GetAddressRef();
    Where.m_offset = Each.Value;
    if (Each.Section == symbols::Symbol::NoSection)
      continue;
    auto &[In, Count] = References[Each.Section];
    if (!Count++)
      In = From.Sections[Each.Section]->shared_from_this();
    // A weak pointer has the same two words as a shared one.
    std::copy_n(reinterpret_cast<const char *>(&In), sizeof(In),
                reinterpret_cast<char *>(&Where.m_section_wp));
  }
  for (const auto &[In, Count] : References.values())
    addWeakOwners(In, Count);
}

void setAddressOrder(Symtab &Table,
                     llvm::ArrayRef<symbols::AddressOrder::Entry> Sorted) {
  fillRanges(Table.m_file_addr_to_index, Sorted, [](const auto &Each) {
    return Symtab::FileRangeToIndexMap::Entry(Each.Address, Each.Size,
                                              Each.Symbol);
  });
  Table.m_file_addr_to_index_computed = countSymbols(Table) != 0;
}

NameMaps takeOverNameMaps(Symtab &Table) {
  auto Raw = [&](FunctionNameType Type) -> auto & {
    return reinterpret_cast<RawVector<NameRow> &>(nameMapOf(Table, Type));
  };
  Table.m_name_indexes_computed = true;
  return {Raw(eFunctionNameTypeNone), Raw(eFunctionNameTypeBase),
          Raw(eFunctionNameTypeMethod)};
}

} // namespace fastindex::plugin::access
