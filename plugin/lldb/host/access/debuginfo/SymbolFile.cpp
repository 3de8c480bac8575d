#include "lldb/host/access/debuginfo/SymbolFile.h"
#include "lldb/API/SBStream.h"
#include "lldb/API/SBStructuredData.h"
#include "lldb/Core/StructuredDataImpl.h"
#include "lldb/Symbol/SymbolFile.h"
#include "lldb/host/access/Inside.h"
#include "lldb/host/access/Section.h"
#include "lldb/host/access/debuginfo/Queries.h"
#include <cmath>

using namespace lldb;
using namespace lldb_private;

namespace fastindex::plugin::access {

ObjectFile &objectFileOf(SymbolFile &File) { return *File.GetObjectFile(); }

HostMutex &moduleMutex(SymbolFile &File) {
  return HostMutex::of(File.GetModuleMutex());
}

void makeNoTypeSystem(void *Result) {
  new (Result) llvm::Expected<TypeSystemSP>(TypeSystemSP());
}

Word typeParser(SymbolFile &File) {
  llvm::Expected<TypeSystemSP> Types =
      File.GetTypeSystemForLanguage(eLanguageTypeC_plus_plus);
  return Types && *Types ? asWord((*Types)->GetDWARFParser()) : 0;
}

SymbolFile *mainSymbolFile(SymbolFile &File) {
  ModuleSP Owner = objectFileOf(File).GetModule();
  SymbolFile *Main =
      Owner ? Owner->GetSymbolFile(/*can_create=*/false) : nullptr;
  return Main ? Main->GetBackingSymbolFile() : nullptr;
}

void markLoadedFromCache(SymbolFile &File) {
  File.SetDebugInfoIndexWasLoadedFromCache();
}

bool wasSavedToCache(SymbolFile &File) {
  return File.GetDebugInfoIndexWasSavedToCache();
}

uint64_t debugInfoSize(SymbolFile &File) { return File.GetDebugInfoSize(); }

uint64_t parseMicroseconds(SymbolFile &File) {
  return std::llround(File.GetDebugInfoParseTime().count() * 1e6);
}

void resolveTypeAt(SymbolFile &File, DieRef Ref) {
  File.ResolveTypeUID(std::bit_cast<user_id_t>(HostRef(Ref)));
}

void makeScopeAt(SymbolFile &File, uint64_t Die) {
  File.GetDeclContextForUID(Die);
}

/// No DIE begins at offset 0, so LLDB silently finds none.
void readUnitHeaders(SymbolFile &File) { File.ResolveTypeUID(0); }

void linkSplitUnit(SymbolFile &File, uint32_t UnitIndex) {
  resolveTypeAt(File, DieRef(UnitIndex, /*InTypes=*/false, 0));
}

void reportSplitFiles(SymbolFile &File) {
  // This makes a dictionary, whose vtable liblldb hides.
  SBStructuredData Holder;
  Holder.SetFromJSON("{}");
  File.GetSeparateDebugInfo(
      *unwrap<StructuredDataImpl>(Holder).GetObjectSP()->GetAsDictionary(),
      /*errors_only=*/true);
#if FASTINDEX_LLDB >= 22
  File.GetDwoStats();
#elif FASTINDEX_LLDB == 21
  File.GetDwoFileCounts();
#endif
}

void askSplitFiles(SymbolFile &File, [[maybe_unused]] bool OpenDwos) {
#if FASTINDEX_LLDB >= 19
  File.GetDebugInfoSize(OpenDwos);
#else
  reportSplitFiles(File);
#endif
}

uint32_t countCompileUnits(SymbolFile &File) {
  return File.GetNumCompileUnits();
}

CompileUnit *compileUnit(SymbolFile &File, uint32_t Index) {
  return File.GetCompileUnitAtIndex(Index).get();
}

bool parseLineTable(SymbolFile &File, CompileUnit &Unit) {
  return File.ParseLineTable(Unit);
}

/// The address has no section, so no line entry is found for it.
static CompileUnit *resolve(SymbolFile &File, uint64_t FileAddress,
                            SymbolContextItem Scope) {
  Address Where;
  Where.SetOffset(FileAddress);
  NewContext Context;
  File.ResolveSymbolContext(Where, Scope, Context.get());
  return Context.get().comp_unit;
}

CompileUnit *unitAt(SymbolFile &File, uint64_t Address) {
  return resolve(File, Address, eSymbolContextCompUnit);
}

void findFunctionAt(SymbolFile &File, uint64_t Address) {
  resolve(File, Address, eSymbolContextFunction);
}

bool needsUnit(uint32_t Scope) {
  return Scope & (eSymbolContextCompUnit | eSymbolContextFunction |
                  eSymbolContextBlock | eSymbolContextLineEntry |
                  eSymbolContextVariable);
}

uint64_t fileAddressOf(const void *Opaque) {
  const auto &Where = *static_cast<const Address *>(Opaque);
  SectionSP In = Where.GetSection();
  return (In ? addressOf(*In) : 0) + Where.GetOffset();
}

CompileUnit *unitToRead(SymbolFile &File, const void *Opaque, uint32_t Scope) {
  if (!(Scope & (eSymbolContextFunction | eSymbolContextBlock)))
    return nullptr;
  return unitAt(File, fileAddressOf(Opaque));
}

void poke(SymbolFile &File, Poke Which) {
  // Zeroes are an empty list, an invalid context and an empty expression.
  alignas(16) char Blank[256] = {};
  auto As = [&]<class T>() -> T & { return *reinterpret_cast<T *>(Blank); };
  auto Name = std::bit_cast<ConstString>(intern("probe"));
  switch (Which) {
  case Poke::Preload:
    return File.PreloadSymbols();
  case Poke::GlobalsByName:
    return File.FindGlobalVariables(Name, CompilerDeclContext(), 1,
                                    As.operator()<VariableList>());
  case Poke::GlobalsByRegex:
    return File.FindGlobalVariables(As.operator()<RegularExpression>(), 1,
                                    As.operator()<VariableList>());
  case Poke::FunctionsByRegex:
    return File.FindFunctions(As.operator()<RegularExpression>(), false,
                              As.operator()<SymbolContextList>());
  case Poke::Namespace:
    File.FindNamespace(Name, CompilerDeclContext(), false);
    return;
  case Poke::Dump: {
    SBStream Sink;
    return File.Dump(unwrap<Stream>(Sink));
  }
  }
}

} // namespace fastindex::plugin::access
