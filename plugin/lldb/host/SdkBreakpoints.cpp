#include "lldb/host/SdkBreakpoints.h"
#include "lldb/API/SBCompileUnit.h"
#include "lldb/API/SBStream.h"
#include "lldb/API/SBSymbolContext.h"
#include "lldb/Breakpoint/BreakpointResolverFileLine.h"
#include "lldb/Core/Module.h"
#include "lldb/Core/SearchFilter.h"
#include "lldb/Symbol/CompileUnit.h"
#include "lldb/Symbol/Function.h"
#include "lldb/Symbol/SymbolFile.h"
#include "lldb/Symbol/Type.h"
#include "lldb/host/SdkSections.h"
#include "lldb/host/VTable.h"

using namespace lldb_private;

namespace fastindex::plugin::sdk {
namespace {

/// A method that a subclass adds comes after all that it inherits.
template <class Base> struct Extended : Base {
  virtual void added() = 0;
};

/// Where LLDB takes the innermost function of \p Context to be declared.
const Declaration *declarationOf(lldb::SBSymbolContext &Context) {
  if (lldb::SBBlock Inlined = Context.GetBlock().GetContainingInlinedBlock()) {
    const InlineFunctionInfo *Info =
        unwrap<Block>(Inlined).m_inlineInfoSP.get();
    return isReadable(Info, sizeof(*Info)) ? &Info->m_declaration : nullptr;
  }
  lldb::SBFunction Public = Context.GetFunction();
  if (!Public || !Public.GetType())
    return nullptr;
  const Type *Of = unwrap<Function>(Public).m_type;
  return isReadable(Of, sizeof(*Of)) ? &Of->m_decl : nullptr;
}

/// This also proves that we read a declaration where LLDB has it.
bool namesFile(lldb::SBCompileUnit &Unit, const char *Pooled) {
  for (uint32_t I = 0, Count = Unit.GetNumSupportFiles(); Pooled && I < Count;
       ++I)
    if (Unit.GetSupportFileAtIndex(I).GetFilename() == Pooled)
      return true;
  return false;
}

} // namespace

std::optional<uint64_t> keptAnswer(CompileUnit &Unit, const void *File,
                                   uint32_t Line) {
  lldb::SBCompileUnit Public;
  reinterpret_cast<CompileUnit *&>(Public) = &Unit;
  lldb::SBFileSpec Wanted;
  unwrap<FileSpec>(Wanted) = *static_cast<const FileSpec *>(File);
  lldb::SBLineEntry Row = Public.GetLineEntryAtIndex(
      Public.FindLineEntryIndex(0, Line, &Wanted, /*exact=*/false));
  lldb::SBSymbolContext Context = Row.GetStartAddress().GetSymbolContext(
      lldb::eSymbolContextCompUnit | lldb::eSymbolContextLineEntry |
      (Row.GetLine() == Line ? 0 : lldb::eSymbolContextBlock));
  // LLDB goes on with the row that it finds at that address.
  if (!Row || Context.GetCompileUnit() != Public ||
      Context.GetLineEntry() != Row)
    return std::nullopt;
  if (Row.GetLine() != Line) {
    const Declaration *Declared = declarationOf(Context);
    const char *In =
        Declared ? Declared->m_file.m_filename.GetCString() : nullptr;
    // LLDB allows one line, for a return type that stands above the name.
    if (!namesFile(Public, In) || !Declared->m_line ||
        (In == Row.GetFileSpec().GetFilename() && Declared->m_line > Line + 1))
      return std::nullopt;
  }
  return Row.GetStartAddress().GetFileAddress();
}

std::optional<uint64_t> keptAnswer(CompileUnit &Unit, LineResolver &Resolver) {
  const Declaration &Where = Resolver.m_location_spec.m_declaration;
  return keptAnswer(Unit, &Where.GetFile(), Where.GetLine());
}

void addBreakpointSlots(SdkSlots &Slots) {
  using AskOfUnit = bool (SearchFilter::*)(CompileUnit &);
  Slots.SearchCallback = slotOf(&Searcher::SearchCallback);
  Slots.GetDepth = slotOf(&Searcher::GetDepth);
  Slots.CompUnitPasses =
      slotOf(static_cast<AskOfUnit>(&SearchFilter::CompUnitPasses));
  Slots.OfResolver = slotOf(&Extended<LineResolver>::added);
  Slots.OfFilter = slotOf(&Extended<SearchFilter>::added);
}

bool knowsResolver(LineResolver &Resolver) {
  lldb::SBStream Stream;
  Resolver.GetDescription(&unwrap<lldb_private::Stream>(Stream));
  llvm::StringRef Described = Stream.GetData();
  const SourceLocationSpec &Location = Resolver.m_location_spec;
  const FileSpec &File = Location.m_declaration.GetFile();
  for (ConstString Part : {File.m_directory, File.m_filename})
    if (Part.GetCString() && !isReadable(Part.GetCString(), 1))
      return false;
  LineQuery Query = readLineQuery(Resolver);
  // The description has the separators of the path's own style.
  return Described.contains(llvm::sys::path::filename(Query.Path).str() +
                            "', line = " + std::to_string(Query.Line) + ",") &&
         Described.ends_with(Location.GetExactMatch() ? "= 1" : "= 0");
}

LineQuery readLineQuery(LineResolver &Resolver) {
  const SourceLocationSpec &Location = Resolver.m_location_spec;
  const Declaration &Where = Location.m_declaration;
  return {pathOf(Where.GetFile()), Where.GetLine(), Location.GetCheckInlines(),
          Where.GetColumn() != LLDB_INVALID_COLUMN_NUMBER};
}

SymbolFile *symbolFileOf(const SymbolContext &Context) {
  return Context.module_sp ? Context.module_sp->GetSymbolFile() : nullptr;
}

std::vector<CompileUnit *> compileUnits(SymbolFile &File) {
  std::vector<CompileUnit *> Units(File.GetNumCompileUnits());
  for (size_t I = 0; I < Units.size(); ++I)
    Units[I] = File.GetCompileUnitAtIndex(I).get();
  return Units;
}

uint64_t unitIndex(const CompileUnit &Unit) { return Unit.GetID(); }

bool parseLineTable(SymbolFile &File, CompileUnit &Unit) {
  return File.ParseLineTable(Unit);
}

/// The address has no section, so no line entry is found for it.
static CompileUnit *resolve(SymbolFile &File, uint64_t FileAddress,
                            lldb::SymbolContextItem Scope) {
  Address Where;
  Where.SetOffset(FileAddress);
  // This makes the context, whose constructor liblldb hides.
  lldb::SBSymbolContext Holder;
  Holder.SetModule(lldb::SBModule());
  auto &Context = unwrap<SymbolContext>(Holder);
  File.ResolveSymbolContext(Where, Scope, Context);
  return Context.comp_unit;
}

CompileUnit *unitAt(SymbolFile &File, uint64_t Address) {
  return resolve(File, Address, lldb::eSymbolContextCompUnit);
}

uint64_t fileAddressOf(const void *Opaque) {
  const auto &Where = *static_cast<const Address *>(Opaque);
  lldb::SectionSP In = Where.GetSection();
  return (In ? addressOf(*In) : 0) + Where.GetOffset();
}

CompileUnit *unitToRead(SymbolFile &File, const void *Address, uint32_t Scope) {
  return Scope & (lldb::eSymbolContextFunction | lldb::eSymbolContextBlock)
             ? unitAt(File, fileAddressOf(Address))
             : nullptr;
}

void findFunctionAt(SymbolFile &File, uint64_t Address) {
  resolve(File, Address, lldb::eSymbolContextFunction);
}

} // namespace fastindex::plugin::sdk
